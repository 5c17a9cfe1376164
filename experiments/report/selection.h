/* The points and quantities that a view shows of a study. */
#ifndef REPORT_SELECTION_H
#define REPORT_SELECTION_H

#include "report/view.h"

typedef struct {
    const study *from;
    const view *view;
    GPtrArray *points; /* copies of the study's, or means of them */
    /* Those of the view's quantities that some point has, and for fits their quality. */
    quantity quantities[MOST_QUANTITIES + 2];
    int quantity_count;
    key_set varying; /* the keys that titles and labels have to spell out */
    GPtrArray *owned_points, *owned_lists;
} selection;

/* `at` stands in for the view's own choice of N. */
selection *selection_new(const study *from, const view *described, view_rows at);
void selection_free(selection *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(selection, selection_free)

estimate selection_value(const selection *self, const quantity *shown, const study_point *point);

/* Whether any of the points has the quantity. */
bool selection_has(const selection *self, const quantity *shown, const GPtrArray *points);

/* The evaluator that a ratio is taken against; NULL if it is none, or not the same for all. */
const char *selection_baseline(const selection *self, const quantity *shown);

/* "Speed-up over CPU", with " (UNIT)" after it unless that is NULL. */
const char *selection_title(const selection *self, const quantity *shown, const char *unit);

/* The view's caption, with what its intervals are; they are drawn or printed as `marks`. */
const char *selection_caption(const selection *self, const char *marks);

/* What all the points share, and how their baselines were tuned. */
const char *selection_conditions(const selection *self);

#endif

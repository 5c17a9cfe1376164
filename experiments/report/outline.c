#include "report/outline.h"

#include <string.h>

/* A name stands for a figure, or after "table:" for a table. NULL takes those named nowhere. */
static const struct {
    const char *title, *names;
} sections[] = {
    {"Set-up", "table:setup table:workloads"},
    {"The transpiler against the interpreter", "lead lead-rows table:lead"},
    {"All evaluators",
     "table:headline overview throughput time table:throughput table:times speedup "
     "table:speedups table:values"},
    {"Other workloads", "expressions size mix precision threads"},
    {"Whole jobs", "first-call speedup-first steps winner break-even table:break-even table:jobs "
                   "table:speedups-first phases-first"},
    {"Fitting", "table:fit-headline fits table:fits fit-iterations fit-rows fit-expressions"},
    {"The cost of compiling", "table:jit jit-module jit-expression jit-loads jit-distribution"},
    {"Use of the machine", "limits roofline phases-steady occupancy divergence table:counters"},
    {"Tuning", "ablation tuning block-size"},
    {"Further results", NULL},
    {"Every cell", "table:problems table:cells table:variants table:all-counters"},
};

/* Moves what has that name, or with NULL all that is left, from the two lists to the items. */
static void take_named(GArray *items, const char *name, GPtrArray *pages, GPtrArray *tables) {
    bool is_table = name && g_str_has_prefix(name, "table:");
    for (guint i = 0; i < pages->len && !is_table; i++) {
        const chart_page *page = g_ptr_array_index(pages, i);
        if (page && (!name || g_str_equal(page->chart_name, name))) {
            g_array_append_vals(items, &(outline_item){.page = page}, 1);
            pages->pdata[i] = NULL;
        }
    }
    for (guint i = 0; i < tables->len && (is_table || !name); i++) {
        const table *one = g_ptr_array_index(tables, i);
        if (one && table_rows(one) && (!name || g_str_equal(one->name, strchr(name, ':') + 1))) {
            g_array_append_vals(items, &(outline_item){.table = one}, 1);
            tables->pdata[i] = NULL;
        }
    }
}

GArray *outline_items(const GPtrArray *pages, const GPtrArray *tables) {
    g_autoptr(GPtrArray) pages_left = g_ptr_array_new(), tables_left = g_ptr_array_new();
    g_ptr_array_extend(pages_left, (GPtrArray *)pages, NULL, NULL);
    g_ptr_array_extend(tables_left, (GPtrArray *)tables, NULL, NULL);
    GArray *found[G_N_ELEMENTS(sections)];
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        found[i] = g_array_new(FALSE, FALSE, sizeof(outline_item));
        g_auto(GStrv) names = g_strsplit(sections[i].names ? sections[i].names : "", " ", -1);
        for (char **name = names; *name; name++)
            take_named(found[i], *name, pages_left, tables_left);
    }
    GArray *items = g_array_new(FALSE, FALSE, sizeof(outline_item));
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (!sections[i].names)
            take_named(found[i], NULL, pages_left, tables_left);
        if (found[i]->len) {
            outline_item *first = &g_array_index(found[i], outline_item, 0);
            first->section = sections[i].title;
            first->opens_appendix = i + 1 == G_N_ELEMENTS(sections);
        }
        g_array_append_vals(items, found[i]->data, found[i]->len);
        g_array_unref(found[i]);
    }
    return items;
}

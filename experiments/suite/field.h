/* A description of one member of a struct, so that configs, results files and CSV are each read
 * and written by one loop over a table. Members have one of three C types, and every text is
 * interned (g_intern_string): nobody frees it, and equal texts are equal pointers. */
#ifndef SUITE_FIELD_H
#define SUITE_FIELD_H

#include "support/failure.h"

#include <stddef.h>
#include <stdint.h>

/* An integer or a choice that is unknown or does not apply. A real is then NaN, a text NULL. */
enum { ABSENT = -1 };

typedef enum {
    FIELD_INTEGER, /* int64_t */
    FIELD_CHOICE,  /* int64_t, an index into `choices`; files hold the name */
    FIELD_REAL,    /* double */
    FIELD_TEXT     /* const char * */
} field_type;

typedef struct {
    const char *name;
    field_type type;
    size_t offset;
    const char *unit;           /* or NULL */
    const char *const *choices; /* ends with NULL */
} field_info;

/* A field_info for a member of a struct, named after the member. */
#define FIELD_INFO(record, member, type, unit, choices)                                            \
    { #member, type, offsetof(record, member), unit, choices }
#define INTEGER_FIELD(record, member, unit) FIELD_INFO(record, member, FIELD_INTEGER, unit, NULL)
#define REAL_FIELD(record, member, unit) FIELD_INFO(record, member, FIELD_REAL, unit, NULL)
#define TEXT_FIELD(record, member) FIELD_INFO(record, member, FIELD_TEXT, NULL, NULL)
#define CHOICE_FIELD(record, member, choices)                                                      \
    FIELD_INFO(record, member, FIELD_CHOICE, NULL, choices)

/* The choices of a field that is true or false. */
extern const char *const flag_names[];

/* The member itself, as the C type that goes with the type of the field. */
#define FIELD_AT(type, field, record) (*(type *)((char *)(record) + (field)->offset))

void field_clear(const field_info *field, void *record);
bool field_is_absent(const field_info *field, const void *record);
void field_copy(const field_info *field, void *to, const void *from);

/* An integer is a count, and a real is finite. */
bool field_parse(const field_info *field, void *record, const char *text, GError **error);

/* The value of a choice or a text; "" if it is absent. */
const char *field_name_or_text(const field_info *field, const void *record);

/* Appends the value as text; nothing if it is absent. Reals read back to the same bits. */
void field_append(GString *text, const field_info *field, const void *record);

#endif

#include "suite/field.h"

#include "suite/evaluators.h"
#include "support/names.h"
#include "support/numbers.h"

#include <math.h>

const char *const flag_names[] = {"false", "true", NULL};

void field_clear(const field_info *field, void *record) {
    if (field->type == FIELD_REAL)
        FIELD_AT(double, field, record) = NAN;
    else if (field->type == FIELD_TEXT)
        FIELD_AT(const char *, field, record) = NULL;
    else
        FIELD_AT(int64_t, field, record) = ABSENT;
}

bool field_is_absent(const field_info *field, const void *record) {
    if (field->type == FIELD_REAL)
        return isnan(FIELD_AT(double, field, record));
    if (field->type == FIELD_TEXT)
        return !FIELD_AT(const char *, field, record);
    return FIELD_AT(int64_t, field, record) == ABSENT;
}

void field_copy(const field_info *field, void *to, const void *from) {
    size_t size = field->type == FIELD_TEXT ? sizeof(const char *) : sizeof(int64_t);
    memcpy(&FIELD_AT(char, field, to), &FIELD_AT(char, field, from), size);
}

bool field_parse(const field_info *field, void *record, const char *text, GError **error) {
    if (field->type == FIELD_INTEGER)
        return parse_count(text, &FIELD_AT(int64_t, field, record)) ||
               FAIL(error, "%s must be a whole number, 0 or more, not '%s'", field->name, text);
    if (field->type == FIELD_REAL)
        return (parse_double(text, &FIELD_AT(double, field, record)) &&
                isfinite(FIELD_AT(double, field, record))) ||
               FAIL(error, "%s must be a number, not '%s'", field->name, text);
    if (field->choices == known_evaluators && !evaluator_admit(text, error))
        return false;
    int choice;
    if (field->type == FIELD_TEXT)
        FIELD_AT(const char *, field, record) = g_intern_string(text);
    else if (parse_name(field->choices, field->name, text, &choice, error))
        FIELD_AT(int64_t, field, record) = choice;
    else
        return false;
    return true;
}

const char *field_name_or_text(const field_info *field, const void *record) {
    if (field_is_absent(field, record))
        return "";
    return field->type == FIELD_TEXT ? FIELD_AT(const char *, field, record)
                                     : field->choices[FIELD_AT(int64_t, field, record)];
}

void field_append(GString *text, const field_info *field, const void *record) {
    if (field_is_absent(field, record))
        return;
    if (field->type == FIELD_REAL)
        append_number(text, FIELD_AT(double, field, record));
    else if (field->type == FIELD_INTEGER)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, FIELD_AT(int64_t, field, record));
    else
        g_string_append(text, field_name_or_text(field, record));
}

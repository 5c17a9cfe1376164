#include "language/columns.h"

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c | 0x20 : (unsigned char)c;
}

/* Ignores the case of ASCII letters, whatever the locale. */
static int compare_letters(const char *name, size_t length, const char *other) {
    size_t i = 0;
    while (i < length && lower_case(name[i]) == lower_case(other[i]))
        i++;
    return (i < length ? lower_case(name[i]) : 0) - lower_case(other[i]);
}

static int compare_names(const void *left, const void *right) {
    const variable_name *a = left, *b = right;
    return compare_letters(a->name, strlen(a->name), b->name);
}

bool sort_columns(source *input, we_error *error) {
    const char *const *given = input->expressions.variable_names;
    const char *const *others = input->expressions.other_names;
    int64_t variables = given ? input->variables : 0, other_count = 0;
    while (others && others[other_count])
        other_count++;
    if (variables + other_count == 0)
        return true;
    variable_name *names = input->names = malloc((size_t)(variables + other_count) * sizeof *names);
    if (!names)
        return OUT_OF_MEMORY(error);
    for (int32_t variable = 0; variable < variables; variable++)
        if (given[variable])
            names[input->name_count++] = (variable_name){given[variable], variable};
    input->has_names = input->name_count > 0;
    for (int64_t i = 0; i < other_count; i++)
        names[input->name_count++] = (variable_name){others[i], OTHER_COLUMN};
    qsort(names, (size_t)input->name_count, sizeof *names, compare_names);
    return true;
}

/* A variable wins over another column of its name. */
static int32_t add_match(int32_t found, int32_t match) {
    if (found == NO_COLUMN || found == OTHER_COLUMN)
        return match;
    return match == OTHER_COLUMN ? found : SEVERAL_COLUMNS;
}

int32_t find_column(const source *input, const identifier *name, bool any_case) {
    size_t length = (size_t)name->length;
    int64_t first = 0;
    for (int64_t end = input->name_count; first < end;) {
        int64_t middle = (first + end) / 2;
        if (compare_letters(name->start, length, input->names[middle].name) > 0)
            first = middle + 1;
        else
            end = middle;
    }
    int32_t exact = NO_COLUMN, loose = NO_COLUMN;
    for (int64_t i = first;
         i < input->name_count && compare_letters(name->start, length, input->names[i].name) == 0;
         i++) {
        int32_t *found = memcmp(name->start, input->names[i].name, length) == 0 ? &exact : &loose;
        *found = add_match(*found, input->names[i].variable);
    }
    return exact == NO_COLUMN && any_case ? loose : exact;
}

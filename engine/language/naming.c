#include "language/naming.h"

#include "language/dialects.h"

#include <stdio.h>

enum { ALL_READINGS = (1 << READINGS) - 1 };

/* A witness's name, for "%.*s". */
#define NAME_OF(by) shown_length(&(by).name), (by).name.start

const char *we_naming_name(we_naming naming) {
    static const char *const names[] = {"auto", "names", "from-0", "from-1", "any-base"};
    return (unsigned)naming < COUNT_OF(names) ? names[naming] : NULL;
}

void merge_evidence(evidence *all, const evidence *more) {
    for (int what = 0; what < FINDINGS; what++)
        if (shows(more, what))
            record(all, what, more->witnesses[what]);
}

reading own_base(const source *input) {
    return input->dialect->public.first_index == 0 ? FROM_0 : FROM_1;
}

static bool is_possible(const evidence *found, reading way) {
    return !shows(found, RULES_OUT + way);
}

bool leaves_one_reading(const evidence *found) {
    return __builtin_popcount(~found->findings >> RULES_OUT & ALL_READINGS) == 1;
}

bool allows(const evidence *found, we_naming inferred) {
    return is_possible(found, reading_for(inferred)) && !shows(found, COLUMN_OR_PARAMETER) &&
           !shows(found, LEFT_OUT) && (inferred == WE_NAMING_NAMES || !shows(found, MISPLACED));
}

static const char *option_for(reading way) {
    return we_naming_name(naming_for(way));
}

static bool stop_at(const source *input, const witness *by, we_error *error) {
    const char *const *texts = input->expressions.texts;
    error->expression = by->expression;
    if (texts && texts[by->expression])
        point_at(texts[by->expression], by->name.start, error);
    return false;
}

static bool refuse_mixture(const source *input, const evidence *found, we_error *error) {
    static const char *const lacks[READINGS] = {"no variable's name", "no position from 0",
                                                "no position from 1"};
    bool any_base = input->expressions.naming == WE_NAMING_ANY_BASE || !input->has_names;
    char reasons[512] = "";
    const witness *last = &found->witnesses[RULES_OUT + own_base(input)];
    for (int way = 0, used = 0; way < READINGS; way++) {
        const witness *by = &found->witnesses[RULES_OUT + way];
        if (way == BY_NAME ? !input->has_names : !any_base && way != (int)own_base(input))
            continue;
        used += snprintf(reasons + used, sizeof reasons - used, "%s'%.*s' is %s",
                         used ? ", and " : "", NAME_OF(*by), lacks[way]);
        last = by->expression > last->expression ? by : last;
    }
    set_error(error, WE_ERROR_AMBIGUOUS,
              "all variables must be read one way, but %s: set naming to %s%s", reasons,
              input->has_names ? "names or " : "",
              any_base ? "from-0 or from-1" : option_for(own_base(input)));
    return stop_at(input, last, error);
}

static bool refuse_choice(const source *input, const evidence *found, const witness *by,
                          we_error *error) {
    static const char *const meanings[READINGS] = {"a variable's name", "a position from 0",
                                                   "a position from 1"};
    char choices[128] = "", options[64] = "";
    for (int way = 0, used = 0, listed = 0; way < READINGS; way++) {
        if (!is_possible(found, way))
            continue;
        const char *gap = used ? " or " : "";
        used += snprintf(choices + used, sizeof choices - used, "%s%s", gap, meanings[way]);
        listed += snprintf(options + listed, sizeof options - listed, "%s%s", gap, option_for(way));
    }
    set_error(error, WE_ERROR_AMBIGUOUS, "'%.*s' may be %s: set naming to %s", NAME_OF(*by),
              choices, options);
    return stop_at(input, by, error);
}

/* The findings that no other expression can answer. */
static bool check_columns(const source *input, const evidence *found, we_error *error) {
    const char *positions = option_for(own_base(input));
    if (shows(found, COLUMN_OR_PARAMETER)) {
        const witness *by = &found->witnesses[COLUMN_OR_PARAMETER];
        set_error(error, WE_ERROR_AMBIGUOUS,
                  "'%.*s' may be a variable's name or a parameter: set naming to names for the "
                  "variable, or %s for the parameter",
                  NAME_OF(*by), positions);
        return stop_at(input, by, error);
    }
    if (shows(found, LEFT_OUT)) {
        const witness *by = &found->witnesses[LEFT_OUT];
        set_error(error, WE_ERROR_AMBIGUOUS,
                  "the column named '%.*s' is not a variable: list it among the columns, or if it "
                  "is not meant, set naming to %s",
                  NAME_OF(*by), positions);
        return stop_at(input, by, error);
    }
    return true;
}

bool weigh_evidence(const source *input, const evidence *found, we_naming *inferred,
                    we_error *error) {
    if (!check_columns(input, found, error))
        return false;
    for (int third = 0; third < READINGS; third++)
        if (shows(found, TELLS_APART + third) && is_possible(found, (third + 1) % READINGS) &&
            is_possible(found, (third + 2) % READINGS))
            return refuse_choice(input, found, &found->witnesses[TELLS_APART + third], error);
    reading base = own_base(input);
    reading way = input->has_names && is_possible(found, BY_NAME) ? BY_NAME
                  : is_possible(found, base)                      ? base
                                                                  : FROM_0 + FROM_1 - base;
    if (!is_possible(found, way))
        return refuse_mixture(input, found, error);
    *inferred = naming_for(way);
    if (allows(found, *inferred))
        return true;
    const witness *named = &found->witnesses[MISPLACED], *other = &found->witnesses[RULES_OUT];
    set_error(error, WE_ERROR_AMBIGUOUS,
              "all variables must be read one way, but '%.*s' is a variable's name and '%.*s' is "
              "not: set naming to names or %s",
              NAME_OF(*named), NAME_OF(*other), option_for(way));
    return stop_at(input, other, error);
}

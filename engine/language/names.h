/* What a name in an expression means: a variable, a parameter or a constant. */
#ifndef LANGUAGE_NAMES_H
#define LANGUAGE_NAMES_H

#include "language/builder.h"

/* What may stand in place of a subscript. A quoted name is always a column's. */
enum { NO_SUBSCRIPT = -1, QUOTED = -2 };

/* The number in `x12` or `x[12]`, or a negative one if the name has neither form. */
static inline int64_t index_in(const identifier *name, int64_t subscript) {
    if (name->length <= 1)
        return subscript;
    if (subscript != NO_SUBSCRIPT || !is_digit(name->start[1]))
        return NO_SUBSCRIPT;
    int64_t index = name->start[1] - '0';
    for (int i = 2; i < name->length; i++) {
        if (index == 0 || !is_digit(name->start[i]))
            return NO_SUBSCRIPT;
        index = smaller(10 * index + (name->start[i] - '0'), INT32_MAX);
    }
    return index;
}

/* Whether every column that is named like x1 is the variable of that position. */
bool names_agree_with_positions(const source *input, const we_dialect *spelling);

/* Fills the source's shortcuts, once its columns are sorted. */
void choose_shortcuts(source *input);

bool search_name(builder *made, identifier name, int64_t subscript);

/* Appends the leaf for `name` or `name[subscript]`, which the input has at `place`. Nearly every
 * name is a position, and needs no search. */
static ALWAYS_INLINE bool append_name(builder *made, identifier name, int64_t subscript,
                                      int64_t place) {
    bool is_parameter = *name.start == made->positions[1].letter;
    const position_rule *rule = &made->positions[is_parameter];
    int64_t index = index_in(&name, subscript) - rule->first;
    if (RARELY(*name.start != rule->letter || (uint64_t)index >= rule->count))
        return search_name(made, name, subscript) && append_leaf(made, place);
    *next_node(made) = (node){.op = OP_VARIABLE + is_parameter, .index = (int32_t)index};
    return append_leaf(made, place);
}

#endif

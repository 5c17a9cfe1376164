/* What one cell of a text table holds, and whether a file proves its decimal mark. */
#ifndef INPUTS_CELLS_H
#define INPUTS_CELLS_H

#include "support/failure.h"

typedef enum {
    CELL_EMPTY,
    CELL_MISSING, /* NA, or another of the words that tools write for an empty cell */
    CELL_TEXT,
    CELL_PLAIN, /* this and the rest are numbers; this one leaves no question about its mark */
    CELL_POINT,
    CELL_COMMA,
    CELL_POINT_OR_THOUSANDS, /* 1.234 */
    CELL_COMMA_OR_THOUSANDS, /* 1,234 */
    CELL_KINDS
} cell_kind;

enum { MARK_NOT_STATED = 0 };

/* `name` is "point", "comma" or NULL, and *mark becomes '.', ',' or MARK_NOT_STATED. */
bool parse_decimal_mark(const char *name, char *mark, GError **error);

/* Under a stated mark, the other one, a space or an apostrophe may group thousands. Otherwise
 * either is taken as the decimal mark. *value is NaN if the cell is no number. */
cell_kind read_cell(char *text, char mark, double *value);

/* Whether a cell of a kind such as 1,234 could mean a thousand or more. `seen` [CELL_KINDS] tells
 * which kinds of cell stand with it. */
bool mark_is_in_doubt(cell_kind kind, const bool *seen, char separator);

/* Follows the cell in a message. It takes the name of the option that states the mark. */
#define MARK_IN_DOUBT(option)                                                                      \
    "may have a decimal mark or a thousands separator: give " option " point or " option " comma"

#endif

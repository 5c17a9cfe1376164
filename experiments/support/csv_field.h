#ifndef SUPPORT_CSV_FIELD_H
#define SUPPORT_CSV_FIELD_H

#include <glib.h>

/* Appends text as one CSV field, quoted if need be. Text that a spreadsheet would run as a formula
 * gets a leading apostrophe, so numbers go through append_number instead. */
void append_csv_text(GString *out, const char *text);

#endif

/* How a text file of data is laid out. */
#ifndef INPUTS_CSV_LAYOUT_H
#define INPUTS_CSV_LAYOUT_H

#include "inputs/reading_options.h"
#include "inputs/text_file.h"

typedef struct {
    char separator;
    char mark;        /* decimal, as read_cell takes it */
    size_t width;     /* columns */
    text_line header; /* its number is 0 if there is none */
    text_line body;   /* next_line gives the first line of data */
} csv_layout;

bool find_layout(const char *path, const char *text, const reading_options *options,
                 csv_layout *layout, GError **error);

#endif

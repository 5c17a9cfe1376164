/* The small text files of a report, each known as FOLDER/NAME.EXTENSION. */
#ifndef REPORT_FILES_H
#define REPORT_FILES_H

#include "support/failure.h"

char *path_in(const char *folder, const char *name, const char *extension);

/* Replaces the file in one step. */
bool write_into(const char *folder, const char *name, const char *extension, const char *text,
                GError **error);

void remove_from(const char *folder, const char *name, const char *extension);

#endif

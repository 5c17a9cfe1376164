#ifndef STORE_HDF5_FILE_H
#define STORE_HDF5_FILE_H

#include "store/results.h"

/* The finished file alone; results_read also looks for a journal. */
result_set *results_read_hdf5(const char *path, GError **error);

/* Whether it looks like one, even if its tables cannot be read. */
bool is_results_file(const char *path);

#endif

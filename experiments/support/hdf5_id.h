/* What every use of HDF5 needs: a quiet library, its reason for a failure, and identifiers that
 * close themselves: `g_auto(hdf5_id) space = H5Screate(...);`. */
#ifndef SUPPORT_HDF5_ID_H
#define SUPPORT_HDF5_ID_H

#include "support/failure.h"

#include <hdf5.h>

/* Call before any other HDF5 function or constant. */
void hdf5_start(void);

/* Sets "PATH: WHAT (the library's reason)" for the call that just failed, and is false. */
bool hdf5_failure(const char *path, const char *what, GError **error);

/* Opens a file for reading, or gives a negative identifier and a one-line error. */
hid_t hdf5_open(const char *path, GError **error);

typedef hid_t hdf5_id;
void hdf5_close(hdf5_id id);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(hdf5_id, hdf5_close, H5I_INVALID_HID)

#endif

#include "support/hdf5_id.h"

#include <errno.h>
#include <unistd.h>

void hdf5_start(void) {
    /* After a failed write the library's exit handler crashes. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

static herr_t keep_innermost(unsigned depth, const H5E_error2_t *entry, void *context) {
    if (depth == 0 && entry->desc) {
        const char *text = entry->desc;
        *(char **)context = g_strndup(text, strcspn(text, ":\n"));
    }
    return 0;
}

bool hdf5_failure(const char *path, const char *what, GError **error) {
    g_autofree char *reason = NULL;
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &reason);
    return reason ? FAIL(error, "%s: %s (%s)", path, what, reason)
                  : FAIL(error, "%s: %s", path, what);
}

hid_t hdf5_open(const char *path, GError **error) {
    hdf5_start();
    if (access(path, R_OK) != 0) {
        set_failure(error, "cannot read %s: %s", path, g_strerror(errno));
        return H5I_INVALID_HID;
    }
    hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    if (file < 0)
        hdf5_failure(path, "not a readable HDF5 file", error);
    return file;
}

void hdf5_close(hdf5_id id) {
    if (id > 0)
        H5Idec_ref(id);
}

#include "measurement/cupti/library.h"

#include <dlfcn.h>

cupti_library cupti;

static const char refusal[] =
    "the driver refuses hardware counters to this user. On Linux, run again as root with "
    "--counters-only and merge the two files, or put 'options nvidia "
    "NVreg_RestrictProfilingToAdminUsers=0' in /etc/modprobe.d/nvidia-profiling.conf and reboot. "
    "On WSL2, allow all users under Developer > Manage GPU Performance Counters in Windows' NVIDIA "
    "Control Panel";

/* Returns why it failed, or NULL. */
static void *load_functions(void *unused G_GNUC_UNUSED) {
    /* The toolkit's own copy matches the headers. Elsewhere the loader's search path must do. */
    void *library = dlopen(CUPTI_FOLDER "/" CUPTI_LIBRARY, RTLD_NOW);
    if (!library)
        library = dlopen(CUPTI_LIBRARY, RTLD_NOW);
    bool found = library;
#define LOAD_FUNCTION(name) found = found && (cupti.name = dlsym(library, #name));
    CUPTI_FUNCTIONS(LOAD_FUNCTION)
    if (!found)
        return (void *)g_intern_string(dlerror());
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    cupti.set_context = driver ? dlsym(driver, "cuCtxSetCurrent") : NULL;
    return NULL;
}

bool cupti_load(GError **error) {
    static GOnce once = G_ONCE_INIT;
    const char *failure = g_once(&once, load_functions, NULL);
    return !failure || FAIL(error, "cannot load CUPTI: %s", failure);
}

bool cupti_succeeded(CUptiResult result, const char *function, GError **error) {
    if (result == CUPTI_SUCCESS)
        return true;
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES)
        return FAIL(error, "%s", refusal);
    const char *name = "an unknown error";
    cupti.cuptiGetResultString(result, &name);
    if (result == CUPTI_ERROR_UNKNOWN)
        return FAIL(error, "%s gave %s, which can mean that %s", function, name, refusal);
    return FAIL(error, "%s gave %s", function, name);
}

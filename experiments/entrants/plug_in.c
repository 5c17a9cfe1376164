/* A shared library as an entrant. It stays loaded, since its threads may outlive a job. */
#include "entrants/entrant.h"

#include <dlfcn.h>
#include <fenv.h>

enum { CUDA_DONE = 0, CUDA_NOT_STARTED = 3, CUDA_NO_CONTEXT = 201 };

/* Launches return at once, so a plug-in that did not wait for them would be timed without them. */
static bool wait_for_card(we_entrant_job *job) {
    static int (*synchronise)(void);
    void *driver = synchronise ? NULL : dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    if (driver)
        synchronise = dlsym(driver, "cuCtxSynchronize");
    int result = synchronise ? synchronise() : CUDA_DONE;
    if (result == CUDA_DONE || result == CUDA_NOT_STARTED || result == CUDA_NO_CONTEXT)
        return true;
    g_autofree char *reason = g_strdup_printf("its work on the card gave CUDA error %d", result);
    return we_entrant_fail(job, reason);
}

static bool prepare_and_wait(we_entrant_job *job) {
    const we_entrant *library = ((const job_context *)job->harness)->by->library;
    return (!library->prepare || library->prepare(job)) && wait_for_card(job);
}

static bool evaluate_and_wait(we_entrant_job *job) {
    const we_entrant *library = ((const job_context *)job->harness)->by->library;
    return library->evaluate(job) && wait_for_card(job);
}

bool plug_in_load(entrant *self, const char *library, GError **error) {
    /* Loading a library built with -ffast-math would make the checks flush to zero too. */
    fenv_t mode;
    fegetenv(&mode);
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    fesetenv(&mode);
    const we_entrant *found = handle ? dlsym(handle, "warpeval_entrant") : NULL;
    if (!found)
        return FAIL(error, "%s", dlerror());
    if (found->interface != WE_ENTRANT_INTERFACE)
        return FAIL(error, "its `interface` is %d, and this warpeval has %d: build it again",
                    found->interface, WE_ENTRANT_INTERFACE);
    if (!found->evaluate || !found->operators || !found->read != !found->fill)
        return FAIL(error, "it needs `evaluate`, `operators`, and both or neither of `read` and "
                           "`fill`");
    self->library = found;
    self->interface = *found;
    if (found->on_gpu) {
        self->interface.prepare = prepare_and_wait;
        self->interface.evaluate = evaluate_and_wait;
    }
    return true;
}

#include "gpu/transpiler/linker.h"

#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>

/* Returns why this library will not do, or NULL. */
static const char *load_functions(linker *jit, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_NODELETE);
    if (!library)
        return dlerror();
    bool complete = true;
#define LOAD(function) complete = complete && (jit->function = dlsym(library, #function));
    LINKER_FUNCTIONS(LOAD)
    dlclose(library);
    unsigned major = 0, minor = 0;
    bool recent = complete && jit->nvJitLinkVersion(&major, &minor) == NVJITLINK_SUCCESS &&
                  1000 * major + 10 * minor >= CUDA_VERSION / 10 * 10;
    return recent ? NULL : "the " NVJITLINK_NAME " that was found is older";
}

/* The toolkit's own copy comes first: the loader's path may hold an older one, such as PyTorch's,
 * which could not read this build's code. */
bool open_linker(linker *jit, we_error *error) {
    const char *fault = load_functions(jit, TOOLKIT_LIBRARIES "/" NVJITLINK_NAME);
    if (fault)
        fault = load_functions(jit, NVJITLINK_NAME);
    return !fault ||
           FAIL(error, WE_ERROR_COMPILE,
                "the transpiler needs nvJitLink %d.%d or later: %s. Put that toolkit's libraries "
                "on LD_LIBRARY_PATH, or use the driver's JIT",
                CUDA_VERSION / 1000, CUDA_VERSION % 1000 / 10, fault);
}

static bool fail_with_log(const linker *jit, nvJitLinkHandle handle, nvJitLinkResult result,
                          we_error *error) {
    size_t size = 0;
    char *log = NULL;
    if (handle && jit->nvJitLinkGetErrorLogSize(handle, &size) == NVJITLINK_SUCCESS &&
        (log = calloc(size + 1, 1)))
        jit->nvJitLinkGetErrorLog(handle, log);
    set_error(error, WE_ERROR_COMPILE, "nvJitLink failed with error %d:\n%s", (int)result,
              log ? log : "");
    free(log);
    return false;
}

bool link_ptx(const linker *jit, const text *ptx, const ptx_options *style, bool cache,
              void **cubin, int64_t *bytes, we_error *error) {
    char target[32], registers[32];
    snprintf(target, sizeof target, "-arch=sm_%d", style->architecture);
    snprintf(registers, sizeof registers, "-maxrregcount=%d", register_limit(style));
    const char *options[] = {target, registers, "-no-cache"};
    image operators = operators_for(style);
    nvJitLinkHandle handle = NULL;
    size_t size = 0;
    nvJitLinkResult result = jit->nvJitLinkCreate(&handle, COUNT_OF(options) - cache, options);
    if (result == NVJITLINK_SUCCESS)
        result = jit->nvJitLinkAddData(handle, NVJITLINK_INPUT_PTX, ptx->bytes.items,
                                       (size_t)ptx->bytes.count + 1, "expressions");
    if (result == NVJITLINK_SUCCESS)
        result = jit->nvJitLinkAddData(handle, NVJITLINK_INPUT_FATBIN, operators.bytes,
                                       operators.size, "operators");
    if (result == NVJITLINK_SUCCESS)
        result = jit->nvJitLinkComplete(handle);
    if (result == NVJITLINK_SUCCESS)
        result = jit->nvJitLinkGetLinkedCubinSize(handle, &size);
    *cubin = result == NVJITLINK_SUCCESS ? malloc(size + 1) : NULL;
    if (*cubin)
        result = jit->nvJitLinkGetLinkedCubin(handle, *cubin);
    bool ok = result == NVJITLINK_SUCCESS ? *cubin || OUT_OF_MEMORY(error)
                                          : fail_with_log(jit, handle, result, error);
    if (handle)
        jit->nvJitLinkDestroy(&handle);
    *bytes = (int64_t)size;
    return ok;
}

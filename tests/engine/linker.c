/* No expression makes the compiler fail, so this hands the transpiler's linker bad PTX itself. */
#include "gpu/transpiler/linker.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void a_failed_compile_returns_the_log(void **state) {
    (void)state;
    text ptx = {0};
    emit(&ptx,
         ".version 8.0\n.target sm_75\n.address_size 64\n.entry broken() {\nfrobnicate;\n}\n");
    linker jit;
    we_error error;
    void *cubin;
    int64_t bytes;
    assert_true(open_linker(&jit, &error));
    assert_false(link_ptx(&jit, &ptx, &(ptx_options){WE_FLOAT64, 1, 90, false}, false, &cubin,
                          &bytes, &error));
    assert_int_equal(error.status, WE_ERROR_COMPILE);
    assert_non_null(strstr(error.message, "line 5"));
    assert_non_null(strstr(error.message, "frobnicate"));
    free(cubin);
    free(ptx.bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_compile_returns_the_log)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

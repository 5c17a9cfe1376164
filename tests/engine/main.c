/* Starts the subject's engine and runs the chosen groups on it. Groups are independent, so
 * several processes can share them out; only `memory` and `huge` want the card to themselves. */
#include <stdio.h>
#include <string.h>

#include "suite.h"

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

/* The name, and whether the group runs when none is named. */
#define GROUPS(GROUP)                                                                              \
    GROUP(conformance, true)                                                                       \
    GROUP(accuracy, true)                                                                          \
    GROUP(arithmetic, true)                                                                        \
    GROUP(division, false)                                                                         \
    GROUP(sizes, true)                                                                             \
    GROUP(options, true)                                                                           \
    GROUP(outputs, true)                                                                           \
    GROUP(slopes, true)                                                                            \
    GROUP(fits, true)                                                                              \
    GROUP(strides, true)                                                                           \
    GROUP(handles, true)                                                                           \
    GROUP(observer, true)                                                                          \
    GROUP(neighbours, true)                                                                        \
    GROUP(host, true)                                                                              \
    GROUP(machine, true)                                                                           \
    GROUP(cards, true)                                                                             \
    GROUP(memory, true)                                                                            \
    GROUP(tour, true)                                                                              \
    GROUP(language, false)                                                                         \
    GROUP(naming, false)                                                                           \
    GROUP(dialects, false)                                                                         \
    GROUP(definitions, false)                                                                      \
    GROUP(arrays, false)                                                                           \
    GROUP(literals, false)                                                                         \
    GROUP(limits, false)                                                                           \
    GROUP(reference, false)                                                                        \
    GROUP(faults, false)                                                                           \
    GROUP(drivers, false)                                                                          \
    GROUP(huge, false)

#define DECLARE(name, by_default) int name##_tests(void);
GROUPS(DECLARE)

#define DESCRIBE(name, by_default) {#name, name##_tests, by_default},
static const struct {
    const char *name;
    int (*run)(void);
    bool by_default;
} groups[] = {GROUPS(DESCRIBE)};

static const struct {
    const char *name;
    we_engine_options options;
    int shared_bytes;
} subjects[] = {
    {"cpu", {.simd = WE_SIMD_BEST}, 0},
    {"cpu-scalar", {.simd = WE_SIMD_NONE}, 0},
    {"cpu-avx2", {.simd = WE_SIMD_AVX2}, 0},
    {"cpu-avx512", {.simd = WE_SIMD_AVX512}, 0},
    {"interpreter", {.evaluator = WE_INTERPRETER}, 0},
    {"transpiler", {.evaluator = WE_TRANSPILER}, 0},
    {"interpreter-turing", {.evaluator = WE_INTERPRETER}, TURING_SHARED_BYTES},
    {"transpiler-turing", {.evaluator = WE_TRANSPILER}, TURING_SHARED_BYTES},
};

static int usage(void) {
    fputs("usage: test_engine CONFORMANCE_FOLDER SUBJECT [GROUP...]\nsubjects:", stderr);
    for (int i = 0; i < COUNT(subjects); i++)
        fprintf(stderr, " %s", subjects[i].name);
    fputs("\ngroups:", stderr);
    for (int i = 0; i < COUNT(groups); i++)
        fprintf(stderr, " %s", groups[i].name);
    fputs("\nONLY=PATTERN in the environment picks tests by name.\n", stderr);
    return EXIT_USAGE;
}

static int run_groups(const char *const *names) {
    int failures = 0;
    unsigned known = 0;
    for (int i = 0; i < COUNT(groups); i++) {
        bool named = g_strv_contains(names, groups[i].name);
        known += named;
        if (!named && (names[0] || !groups[i].by_default))
            continue;
        int64_t start = g_get_monotonic_time();
        failures += groups[i].run();
        printf("%s took %.2f s\n", groups[i].name, (g_get_monotonic_time() - start) * 1e-6);
    }
    return known == g_strv_length((char **)names) ? failures != 0 : usage();
}

int main(int argc, char **argv) {
    int chosen = 0;
    while (argc > 2 && chosen < COUNT(subjects) && strcmp(argv[2], subjects[chosen].name) != 0)
        chosen++;
    if (argc <= 2 || chosen == COUNT(subjects))
        return usage();
    subject = (test_subject){.options = subjects[chosen].options,
                             .pretence.shared_bytes = subjects[chosen].shared_bytes,
                             .conformance_folder = argv[1]};
    if (g_getenv("ONLY"))
        cmocka_set_test_filter(g_getenv("ONLY"));

    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    if (subject.options.simd > cpu.simd) {
        printf("skipped: this processor cannot run %s\n", argv[2]);
        return EXIT_SKIPPED;
    }
    we_error error;
    if (we_engine_create(&subject.options, &subject.engine, &error) != WE_OK) {
        printf("no engine: %s\n", error.message);
        return error.status == WE_ERROR_NO_GPU ? EXIT_SKIPPED : 1;
    }
    int status = run_groups((const char *const *)argv + 3);
    we_engine_destroy(subject.engine);
    return status;
}

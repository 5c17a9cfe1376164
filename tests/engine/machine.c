/* What the library says of the machine, and what it plans for a job. No test here times anything:
 * the bounds on rates are those of any hardware. */
#include "trees.h"

static void the_hardware_is_described(void **state) {
    (void)state;
    we_error error;
    we_cpu_info cpu;
    we_gpu_info gpu;
    we_describe_cpu(&cpu);
    assert_true(cpu.name[0] && cpu.threads >= 1 && cpu.memory_bytes > 0);
    assert_int_not_equal(cpu.simd, WE_SIMD_BEST);
    EXPECT(WE_ERROR_NO_GPU, we_describe_gpu(1000, &gpu, &error));
    if (!ON_GPU)
        return;
    int64_t free_bytes;
    OK(we_describe_gpu(0, &gpu, &error));
    OK(we_device_free_bytes(subject.engine, &free_bytes, &error));
    assert_true(gpu.name[0] && gpu.multiprocessors > 0 && gpu.fp32_to_fp64_ratio >= 2);
    assert_true(g_str_has_prefix(gpu.uuid, "GPU-") || g_str_has_prefix(gpu.uuid, "MIG-"));
    assert_in_range(free_bytes, 1, gpu.memory_bytes);
    OK(we_flush_cache(subject.engine, &error));
}

static void ceilings_are_plausible(void **state) {
    (void)state;
    we_error error;
    we_ceilings ceilings;
    OK(we_measure_ceilings(subject.engine, &ceilings, &error));
    const double rates[] = {ceilings.write_bytes_per_second, ceilings.fp64_per_second,
                            ceilings.fp32_per_second, ceilings.link_bytes_per_second};
    for (int i = 0; i < COUNT(rates) - !ON_GPU; i++)
        assert_true(rates[i] > 1e5 && rates[i] < 1e16);
    assert_true(ON_GPU || isnan(ceilings.link_bytes_per_second));
}

static void small_jobs_stay_on_the_cpu_and_vast_ones_leave_it(void **state) {
    (void)state;
    we_job small = {.expressions = 10, .nodes = 100, .work = 200, .rows = 100, .variables = 2};
    we_job vast = {1000, 30000, 1e5, 1000000, 5, 100000, .output = WE_OUTPUT_LOSS};
    we_gpu_info gpu;
    bool has_card = we_describe_gpu(0, &gpu, NULL) == WE_OK;
    assert_int_equal(we_choose_evaluator(&small, NULL), WE_CPU);
    /* Which GPU evaluator wins depends on the card: see measurement/test_choice.c. */
    assert_int_equal(we_choose_evaluator(&vast, &(we_engine_options){.threads = 1}) != WE_CPU,
                     has_card);
}

static void the_memory_estimate_covers_data_and_results(void **state) {
    (void)state;
    we_job job = {2200, 6600, 2200, 1000000, 50, 1, .output = WE_OUTPUT_DEVICE};
    int64_t column = job.rows * sizeof(double);
    assert_in_range(we_device_bytes(&job), (2200 + 50) * column, 3000 * column);
    job.output = WE_OUTPUT_LOSS;
    assert_in_range(we_device_bytes(&job), (50 + 1) * column, 1000 * column);
    job = (we_job){.expressions = INT64_MAX, .rows = INT64_MAX, .output = WE_OUTPUT_DEVICE};
    assert_true(we_device_bytes(&job) > 1LL << 60);
}

TEST_GROUP(machine, cmocka_unit_test(the_hardware_is_described),
           cmocka_unit_test(ceilings_are_plausible),
           cmocka_unit_test(small_jobs_stay_on_the_cpu_and_vast_ones_leave_it),
           cmocka_unit_test(the_memory_estimate_covers_data_and_results))

/* Other cards and drivers than the one at hand. The group `cards` runs on a card or on the stand-in
 * driver, and `drivers` only on the stand-in. */
#include <dlfcn.h>
#include <string.h>

#include "driver/stand_in.h"
#include "trees.h"

typedef struct {
    int launches, shared_bytes, block_size; /* of those that evaluate; the most of the last two */
    double *values, *losses;
} outcome;

static void note_launch(const we_event *event, void *context) {
    outcome *seen = context;
    if (event->kind != WE_EVENT_LAUNCH || !event->launch.evaluates)
        return;
    seen->launches++;
    seen->shared_bytes = MAX(seen->shared_bytes, event->launch.shared_bytes);
    seen->block_size = MAX(seen->block_size, event->launch.block_size);
}

static void free_outcome(outcome *seen) {
    g_free(seen->values);
    g_free(seen->losses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(outcome, free_outcome)

static outcome run_on(card_pretence pretence, test_job *job) {
    we_error error;
    outcome seen = {0};
    card_pretence former = subject.pretence;
    subject.pretence = pretence;
    we_status status = we_engine_create(&subject.options, &job->engine, &error);
    subject.pretence = former;
    OK(status);
    job_prepare(job);
    we_engine_observe(job->engine, note_launch, &seen);
    seen.values = job_evaluate(job, WE_OUTPUT_HOST);
    seen.losses = job_evaluate(job, WE_OUTPUT_LOSS);
    job_release(job);
    we_engine_destroy(job->engine);
    job->engine = subject.engine;
    return seen;
}

static void turing_keeps_its_slots_in_shared_memory(void **state) {
    if (subject.options.evaluator != WE_INTERPRETER)
        skip();
    enum { NEAR_SLOTS = 4 };
    g_autoptr(test_job) job = job_new(MANY_ROWS, 3, PRECISION_IN(state));
    add_balanced_tree(job, 7);
    add_random_trees(job, 10, 30, ARITHMETIC);
    g_auto(outcome) usual = run_on((card_pretence){0}, job);
    int widest = job->precision == WE_FLOAT64 ? 8 : 16;
    const we_batch_options settings[] = {{0},
                                         {.block_size = 896},
                                         {.rows_per_thread = widest},
                                         {.rows_per_thread = widest, .block_size = 512}};
    for (int i = 0; i < COUNT(settings); i++) {
        job->options = settings[i];
        g_auto(outcome) turing = run_on((card_pretence){.shared_bytes = TURING_SHARED_BYTES}, job);
        job_assert_same(job, usual.values, turing.values);
        assert_in_range(turing.shared_bytes, TURING_SHARED_BYTES / 2, TURING_SHARED_BYTES);
        if (settings[i].block_size)
            assert_int_equal(turing.block_size, settings[i].block_size);
        else
            assert_true(turing.shared_bytes >= NEAR_SLOTS * turing.block_size * 16);
    }
}

/* On a card this slow, the long sum has to be cut by rows and the rest by expressions. */
static void a_watchdog_gets_short_launches_and_the_same_bits(void **state) {
    if (!ON_GPU)
        skip();
    g_autoptr(test_job) job = job_new(20011, 3, PRECISION_IN(state));
    add_random_trees(job, 20, 10, CORE);
    add_long_sum(job, 600);
    add_random_trees(job, 20, 10, CORE);
    we_error error;
    we_gpu_info gpu;
    OK(we_describe_gpu(0, &gpu, &error));
    card_pretence slow = {.watchdog_clock_khz = MAX(400 / gpu.multiprocessors, 1)};
    for (we_mapping mapping = 0; mapping <= (COMPILES ? 0 : WE_THREAD_PER_EXPRESSION); mapping++) {
        job->options.mapping = mapping;
        g_auto(outcome) usual = run_on((card_pretence){0}, job);
        g_auto(outcome) watched = run_on(slow, job);
        assert_true(watched.launches >= usual.launches + 8);
        job_assert_same(job, usual.values, watched.values);
        for (int64_t i = 0; i < job_count(job); i++)
            assert_true(same_bits(usual.losses[i], watched.losses[i]));
    }
}

TEST_GROUP(cards, IN_BOTH_PRECISIONS(turing_keeps_its_slots_in_shared_memory),
           IN_BOTH_PRECISIONS(a_watchdog_gets_short_launches_and_the_same_bits))

/* Returns the stand-in's card, as it is before any test changes it. */
static stand_in_card *reset_card(void) {
    static stand_in_card usual;
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    stand_in_card *card = dlsym(library, "stand_in");
    if (!card) {
        fail_msg("this test needs the stand-in driver first on LD_LIBRARY_PATH");
        abort();
    }
    dlclose(library);
    if (!usual.driver_version)
        usual = *card;
    *card = usual;
    return card;
}

static void an_old_driver_or_card_is_named(void **state) {
    (void)state;
    we_error error;
    we_engine *engine;
    g_autofree char *needed = g_strdup_printf("CUDA %d.0", we_toolkit_version() / 1000);
    reset_card()->driver_version = 11080;
    EXPECT(WE_ERROR_NO_GPU, we_engine_create(&subject.options, &engine, &error));
    assert_true(strstr(error.message, needed) && strstr(error.message, "CUDA 11.8"));
    reset_card()->architecture = 70;
    EXPECT(WE_ERROR_NO_GPU, we_engine_create(&subject.options, &engine, &error));
    assert_true(strstr(error.message, "7.0") && strstr(error.message, "7.5"));
    reset_card();
}

/* The stand-in lacks cuFuncLoad, as these drivers do. */
static void the_first_driver_of_the_major_version_serves(void **state) {
    (void)state;
    we_error error;
    reset_card()->driver_version = we_toolkit_version() / 1000 * 1000;
    g_autoptr(test_job) job = job_new(10, 1, WE_FLOAT64);
    job_add(job, "x1", 0, NULL);
    OK(we_engine_create(&subject.options, &job->engine, &error));
    job_prepare(job);
    we_expressions expressions = job_expressions(job);
    we_batch *batch;
    bool is_older = COMPILES && we_toolkit_version() % 1000 > 0;
    EXPECT(is_older ? WE_ERROR_COMPILE : WE_OK,
           we_batch_create(job->data, &expressions, &(we_batch_options){.jit = WE_JIT_DRIVER},
                           &batch, &error));
    assert_true(!is_older || strstr(error.message, "nvJitLink"));
    we_batch_destroy(batch);
    job_release(job);
    we_engine_destroy(job->engine);
    reset_card();
}

static void instances_and_lanes_are_told_apart(void **state) {
    (void)state;
    static const int lanes[][2] = {{75, 64}, {80, 64}, {86, 128}, {90, 128}, {120, 128}};
    we_error error;
    we_gpu_info gpu;
    for (int i = 0; i < COUNT(lanes); i++) {
        stand_in_card *card = reset_card();
        card->architecture = lanes[i][0];
        card->is_instance = i % 2;
        OK(we_describe_gpu(0, &gpu, &error));
        assert_int_equal(gpu.fp32_lanes, lanes[i][1]);
        assert_string_equal(gpu.uuid, i % 2 ? "MIG-02020202-0202-0202-0202-020202020202"
                                            : "GPU-01010101-0101-0101-0101-010101010101");
    }
    reset_card();
}

TEST_GROUP(drivers, cmocka_unit_test(an_old_driver_or_card_is_named),
           cmocka_unit_test(the_first_driver_of_the_major_version_serves),
           cmocka_unit_test(instances_and_lanes_are_told_apart))

/* The observer's events, from which the harness takes every published time. */
#include <time.h>

#include "trees.h"

typedef struct {
    GThread *thread;
    double began;
    int events, malformed, depth;
    we_phase open[16];
    int spans[WE_PHASE_COUNT];
    double last_end;
    int evaluating_launches, modules;
    int64_t module_expressions, module_nodes;
} event_log;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

/* The card's clock is tied to the host's only so closely. */
static const double clock_slack = 1e-3;

/* Returns whether the event is well formed. A test cannot fail from inside the library. */
static bool take_event(const we_event *event, event_log *log) {
    const we_module_event *module = &event->module;
    const we_launch_event *launch = &event->launch;
    switch (event->kind) {
    case WE_EVENT_ENTER:
        log->open[log->depth++ % COUNT(log->open)] = event->phase;
        return event->phase < WE_PHASE_COUNT;
    case WE_EVENT_LEAVE:
        return log->depth > 0 && log->open[--log->depth % COUNT(log->open)] == event->phase;
    case WE_EVENT_SPAN:
        log->spans[event->phase]++;
        log->last_end = MAX(log->last_end, event->end);
        return event->start >= log->began - clock_slack && event->start <= event->end;
    case WE_EVENT_MODULE:
        log->modules++;
        log->module_expressions += module->expressions;
        log->module_nodes += module->nodes;
        return module->ptx_bytes > 0 && module->compile_seconds > 0 && module->registers > 0 &&
               module->jit == WE_JIT_NVJITLINK && module->cubin_bytes > 0 && module->cold;
    case WE_EVENT_LAUNCH:
        log->evaluating_launches += launch->evaluates;
        return launch->kernel && launch->blocks > 0 && launch->block_size > 0 &&
               launch->registers > 0 && launch->occupancy > 0 && launch->occupancy <= 1;
    }
    return false;
}

static void observe(const we_event *event, void *context) {
    event_log *log = context;
    log->events++;
    if (!take_event(event, log) || g_thread_self() != log->thread) {
        print_error("a malformed event of kind %d, phase %d\n", event->kind, event->phase);
        log->malformed++;
    }
}

static void begin_log(event_log *log) {
    *log = (event_log){.thread = g_thread_self(), .began = now()};
    we_engine_observe(subject.engine, observe, log);
}

static void end_log(const event_log *log) {
    we_engine_observe(subject.engine, NULL, NULL);
    assert_int_equal(log->malformed, 0);
    assert_int_equal(log->depth, 0);
    assert_true(log->last_end <= now() + clock_slack);
}

static void preparing_reports_its_phases_and_modules(void **state) {
    (void)state;
    enum { EXPRESSIONS = 10 };
    g_autoptr(test_job) job = job_new(100, 2, WE_FLOAT64);
    for (int i = 0; i < EXPRESSIONS; i++)
        job_add(job, "x1 * p1 + x2", 1, NULL);
    job->options.expressions_per_module = 4;
    static event_log log;
    begin_log(&log);
    job_prepare(job);
    end_log(&log);
    assert_true(log.spans[WE_PHASE_PARSE] && log.spans[WE_PHASE_LOWER]);
    assert_true(log.spans[WE_PHASE_UPLOAD]);
    assert_int_equal(log.spans[WE_PHASE_GENERATE] > 0, COMPILES);
    assert_int_equal(log.spans[WE_PHASE_COMPILE] > 0, COMPILES);
    assert_true(log.spans[WE_PHASE_LOAD] || !COMPILES);
    assert_int_equal(log.modules, COMPILES ? 3 : 0);
    assert_int_equal(log.module_expressions, COMPILES ? EXPRESSIONS : 0);
    assert_int_equal(log.module_nodes, COMPILES ? EXPRESSIONS * 5 : 0);

    int events = log.events;
    job_check(job, WE_OUTPUT_HOST);
    assert_int_equal(log.events, events);
}

static void evaluating_reports_its_phases_and_launches(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(100, 2, WE_FLOAT64);
    for (int i = 0; i < 7; i++)
        job_add(job, "x1 * exp(p1)", 1, NULL);
    for (we_launch launch = WE_LAUNCH_PER_BATCH; launch <= WE_LAUNCH_PER_EXPRESSION; launch++) {
        job->options = (we_batch_options){.launch = launch, .expressions_per_module = 100};
        job_prepare(job);
        static event_log log;
        begin_log(&log);
        job_check(job, WE_OUTPUT_HOST);
        end_log(&log);
        assert_true(log.spans[WE_PHASE_KERNEL]);
        assert_int_equal(log.spans[WE_PHASE_DOWNLOAD] > 0, ON_GPU);
        assert_false(log.spans[WE_PHASE_PARSE] || log.spans[WE_PHASE_COMPILE] || log.modules);
        int launches = launch == WE_LAUNCH_PER_BATCH ? 1 : job_count(job);
        assert_int_equal(log.evaluating_launches, ON_GPU ? launches : 0);
    }
}

static void a_failure_leaves_no_phase_open(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(1, 1, WE_FLOAT64);
    job_add(job, "x1 +", 0, NULL);
    job_upload(job);
    we_error error;
    we_expressions expressions = job_expressions(job);
    static event_log log;
    begin_log(&log);
    EXPECT(WE_ERROR_SYNTAX, we_batch_create(job->data, &expressions, NULL, &job->batch, &error));
    end_log(&log);
}

TEST_GROUP(observer, cmocka_unit_test(preparing_reports_its_phases_and_modules),
           cmocka_unit_test(evaluating_reports_its_phases_and_launches),
           cmocka_unit_test(a_failure_leaves_no_phase_open))

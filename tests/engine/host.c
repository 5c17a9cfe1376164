/* The library inside a program that forks, changes the floating-point mode, has small stacks, is
 * refused threads, or interrupts a call. */
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trees.h"

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

enum { THREADS = 5, SMALL_STACK = 128 << 10, PATIENCE_SECONDS = 120 };

/* Enough expressions and rows that parsing and evaluating both use every thread. */
static test_job *threaded_job(void) {
    test_job *job = job_new(5000, 3, WE_FLOAT64);
    add_random_trees(job, COMPILES ? 20 : 300, 20, CORE);
    return job;
}

/* A whole session that cannot fail the test, and so can run in a child or on another thread. */
typedef struct {
    const test_job *job;
    int threads;
    double *result;
    we_status status;
    we_error error;
} session;

static session new_session(const test_job *job, int threads) {
    return (session){job, threads, .result = g_new0(double, job_count(job) * job->rows)};
}

static void *run_session(void *context) {
    session *self = context;
    we_expressions expressions = job_expressions(self->job);
    we_matrix x = job_matrix(self->job);
    we_engine_options options = subject.options;
    options.threads = self->threads;
    we_engine *engine = NULL;
    we_data *data = NULL;
    we_batch *batch = NULL;
    we_status status = we_engine_create(&options, &engine, &self->error);
    if (status == WE_OK)
        status = we_data_create(engine, &x, NULL, WE_FLOAT64, &data, &self->error);
    if (status == WE_OK)
        status = we_batch_create(data, &expressions, &self->job->options, &batch, &self->error);
    if (status == WE_OK)
        status = we_evaluate(batch, data, job_parameters(self->job), WE_OUTPUT_HOST, self->result,
                             &self->error);
    we_batch_destroy(batch);
    we_data_destroy(data);
    we_engine_destroy(engine);
    self->status = status;
    return NULL;
}

static double *usual_result(const test_job *job) {
    session usual = new_session(job, THREADS);
    run_session(&usual);
    we_error error = usual.error;
    OK(usual.status);
    return usual.result;
}

static void finish_session(session *self, const double *expected) {
    we_error error = self->error;
    OK(self->status);
    job_assert_same(self->job, expected, self->result);
    g_free(self->result);
}

static bool gives(const test_job *job, const double *expected, const double *result) {
    for (int64_t i = 0; i < job_count(job) * job->rows; i++)
        if (!same_bits(expected[i], result[i]))
            return false;
    return true;
}

typedef bool child_check(test_job *job, const double *expected);

static void check_in_child(child_check *check, test_job *job) {
    g_autofree double *expected = usual_result(job);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(check(job, expected) ? 0 : 3);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static bool old_and_new_engines_work(test_job *job, const double *expected) {
    session fresh = new_session(job, THREADS), inherited = new_session(job, 0);
    run_session(&fresh);
    inherited.status = we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_HOST,
                                   inherited.result, &inherited.error);
    job_release(job);
    bool right = true;
    const session *both[] = {&fresh, &inherited};
    for (int i = 0; i < COUNT(both); i++) {
        const session *each = both[i];
        right &= ON_GPU ? each->status == WE_ERROR_NO_GPU && strstr(each->error.message, "spawn")
                        : each->status == WE_OK && gives(job, expected, each->result);
        g_free(each->result);
    }
    return right;
}

static void a_forked_child_works_or_is_told_why_not(void **state) {
    (void)state;
    g_autoptr(test_job) job = threaded_job();
    job_prepare(job);
    check_in_child(old_and_new_engines_work, job);
    job_check(job, WE_OUTPUT_HOST);
}

static void the_callers_arithmetic_changes_nothing(void **state) {
    (void)state;
    g_autoptr(test_job) job = threaded_job();
    job_add(job, "x1*1e-300*1e-10*1e300", 0, NULL);
    job_add(job, "exp(x1) + 0.3 * log(-x2) + (0.1 + 0.7)", 0, NULL);
    job_add(job, "x1 * 1e-310 + 0.3 / 0.0 * 0", 0, NULL);
    g_autofree double *expected = usual_result(job);
    session unusual = new_session(job, 2 * THREADS); /* so that threads start in this mode too */
    femode_t usual, before, after;
    memset(&before, 0, sizeof before);
    memset(&after, 0, sizeof after);
    fegetmode(&usual);
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    fegetmode(&before);
    run_session(&unusual);
    feclearexcept(FE_ALL_EXCEPT);
    fegetmode(&after);
    fesetmode(&usual);
    assert_memory_equal(&before, &after, sizeof before);
    finish_session(&unusual, expected);
}

static void a_small_stack_is_enough(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(200, 3, WE_FLOAT64);
    add_random_trees(job, 20, 40, EVERY_OPERATOR);
    add_long_sum(job, COMPILES ? 1000 : 50000);
    add_tree_of_repeats(job, COMPILES ? 4 : 10);
    g_autoptr(GString) nested = g_string_new("x1");
    for (int depth = 0; depth < (COMPILES ? 200 : 3000); depth++)
        g_string_append(g_string_prepend(nested, depth % 2 ? "abs(x2 - " : "(x3 / "), ")");
    job_add(job, nested->str, 0, NULL);
    g_autofree double *expected = usual_result(job);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    for (we_jit jit = WE_JIT_NVJITLINK; jit <= (COMPILES ? WE_JIT_DRIVER : 0); jit++) {
        job->options.jit = jit;
        session cramped = new_session(job, 1);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, &attributes, run_session, &cramped), 0);
        pthread_join(thread, NULL);
        finish_session(&cramped, expected);
    }
    pthread_attr_destroy(&attributes);
}

static int threads_left = -1; /* no limit */

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *context);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *context) {
    if (threads_left == 0)
        return EAGAIN;
    if (threads_left > 0)
        threads_left--;
    return __real_pthread_create(thread, attributes, run, context);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool works_with_many_threads_asked(const test_job *job, const double *expected, int asked) {
    session greedy = new_session(job, asked);
    run_session(&greedy);
    bool right = greedy.status == WE_OK && gives(job, expected, greedy.result);
    g_free(greedy.result);
    return right;
}

static bool works_with_few_threads(test_job *job, const double *expected) {
    bool right = true;
    for (int allowed = 0; allowed < 3; allowed++) {
        threads_left = allowed;
        right &= works_with_many_threads_asked(job, expected, 64 + allowed) && threads_left == 0;
    }
    return right;
}

static bool works_in_little_address_space(test_job *job, const double *expected) {
    g_autofree char *sizes = NULL;
    g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL);
    rlim_t used = g_ascii_strtoull(sizes, NULL, 10) * (rlim_t)getpagesize();
    return setrlimit(RLIMIT_AS, &(struct rlimit){used + (1 << 30), RLIM_INFINITY}) == 0 &&
           works_with_many_threads_asked(job, expected, 128);
}

static void refused_threads_cost_only_time(void **state) {
    (void)state;
    if (ON_GPU)
        skip();
    g_autoptr(test_job) job = threaded_job();
    check_in_child(works_with_few_threads, job);
    check_in_child(works_in_little_address_space, job);
}

typedef struct {
    pthread_t caller;
    int polls, patience; /* it interrupts at poll number `patience` */
    bool strayed;
} impatient;

static bool lose_patience(void *context) {
    impatient *self = context;
    self->strayed |= !pthread_equal(pthread_self(), self->caller);
    return ++self->polls == self->patience;
}

static void an_interrupted_call_leaves_its_handles_usable(void **state) {
    (void)state;
    we_error error;
    g_autoptr(test_job) job = threaded_job();
    job_prepare(job);
    g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *result = g_new(double, job_count(job) * job->rows);
    we_expressions expressions = job_expressions(job);
    we_batch *batch;
    impatient user = {pthread_self(), .patience = 1};
    we_engine_set_interrupter(job->engine, lose_patience, &user);
    EXPECT(WE_ERROR_INTERRUPTED, we_batch_create(job->data, &expressions, NULL, &batch, &error));
    assert_null(batch);

    /* The interrupter is asked only now and then, so some calls finish before its third turn. */
    user = (impatient){pthread_self(), .patience = 3};
    we_status status = WE_OK;
    while (user.polls < user.patience && status == WE_OK)
        status =
            we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_HOST, result, &error);
    EXPECT(WE_ERROR_INTERRUPTED, status);
    assert_false(user.strayed);
    OK(we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_HOST, result, &error));
    we_engine_set_interrupter(job->engine, NULL, NULL);
    job_assert_same(job, expected, result);
}

TEST_GROUP(host, cmocka_unit_test(a_forked_child_works_or_is_told_why_not),
           cmocka_unit_test(the_callers_arithmetic_changes_nothing),
           cmocka_unit_test(a_small_stack_is_enough),
           cmocka_unit_test(refused_threads_cost_only_time),
           cmocka_unit_test(an_interrupted_call_leaves_its_handles_usable))

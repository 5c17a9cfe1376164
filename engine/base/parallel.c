/* OpenMP would hang in the child of a fork, and exit when it cannot start a thread.
 *
 * A caller borrows a crew of helper threads, posts its loop, and works on it too. It then waits
 * only for the helpers that joined, so one that is asleep or has no processor delays nothing.
 * Helpers last as long as the process. Between loops they spin for a while, and then sleep. */
#include "base/parallel.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/observer.h"

#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    CREW_COUNT = 64, /* further callers at the same moment work alone */
    CACHE_LINE = 64,
    STACK_BYTES = 8 << 20,
    ARENA_BYTES = 64 << 20 /* the address space that malloc takes for each thread */
};

/* Waking a sleeper costs as much as a small call. A spinner soon lets other threads go first. */
static const double SPIN_SECONDS = 5e-3, YIELD_AFTER_SECONDS = 50e-6;

/* A number that threads can wait on. */
typedef struct {
    _Alignas(CACHE_LINE) atomic_int value;
    atomic_int sleepers;
} beacon;

typedef struct {
    parallel_loop shape;
    fallible_body *body;
    void *context;
    we_error *error;
    pthread_mutex_t failure_lock;
    int64_t failed_item; /* shape.count if none has */
    _Alignas(CACHE_LINE) _Atomic int64_t next_item;
    atomic_int next_thread;
} running_loop;

typedef struct {
    beacon posts;   /* counts the loops posted */
    beacon wanted;  /* threads in the last loop; further helpers sleep through the posts */
    beacon working; /* helpers that may be looking at `loop` */
    running_loop *_Atomic loop;
    _Alignas(CACHE_LINE) atomic_bool borrowed;
    int helpers;
    atomic_int last_rank; /* helpers number themselves from 1 */
} crew;

static crew crews[CREW_COUNT];

static void sleep_while(beacon *signal, int value, const struct timespec *timeout) {
    signal->sleepers++;
    syscall(SYS_futex, &signal->value, FUTEX_WAIT_PRIVATE, value, timeout, NULL, 0);
    signal->sleepers--;
}

static void wake_sleepers(beacon *signal) {
    if (signal->sleepers > 0)
        syscall(SYS_futex, &signal->value, FUTEX_WAKE_PRIVATE, INT32_MAX, NULL, NULL, 0);
}

/* Returns whether the value changed before the time for spinning ran out. */
static bool spin_while(const beacon *signal, int value) {
    for (double start = seconds_now(), spent = 0; spent < SPIN_SECONDS;) {
        for (int turn = 0; turn < 32; turn++) {
            if (signal->value != value)
                return true;
#ifdef __x86_64__
            __builtin_ia32_pause();
#endif
        }
        spent = seconds_now() - start;
        if (spent > YIELD_AFTER_SECONDS)
            sched_yield();
    }
    return false;
}

static void record_failure(running_loop *loop, int64_t item, const we_error *failure) {
    loop->next_item = loop->shape.count;
    pthread_mutex_lock(&loop->failure_lock);
    if (item < loop->failed_item) {
        loop->failed_item = item;
        *loop->error = *failure;
    }
    pthread_mutex_unlock(&loop->failure_lock);
}

static void work_from(running_loop *loop, int64_t item, int thread) {
    we_error failure;
    for (; item < loop->shape.count && !is_interrupted(loop->shape.interrupt, thread);
         item = loop->next_item++)
        if (!loop->body(loop->context, item, thread, &failure))
            record_failure(loop, item, &failure);
}

/* A helper announces itself before it reads `loop`, and the caller clears `loop` before it counts
 * the helpers. So the loop, which is on the caller's stack, outlives every look at it. */
static void join_loop(crew *team, int rank) {
    team->working.value++;
    running_loop *loop = team->loop;
    if (loop && rank < loop->shape.threads) {
        int64_t item = loop->next_item++;
        if (item < loop->shape.count)
            work_from(loop, item, loop->next_thread++);
    }
    if (--team->working.value == 0)
        wake_sleepers(&team->working);
}

static void *help(void *context) {
    crew *team = context;
    int rank = ++team->last_rank;
    enter_default_arithmetic();
    bind_thread(rank, team->wanted.value);
    pthread_setname_np(pthread_self(), "warpeval");
    for (;;) {
        for (int wanted; (wanted = team->wanted.value) <= rank;)
            sleep_while(&team->wanted, wanted, NULL);
        int seen = team->posts.value;
        if (team->loop)
            join_loop(team, rank);
        if (!spin_while(&team->posts, seen))
            while (team->posts.value == seen)
                sleep_while(&team->posts, seen, NULL);
    }
    return NULL;
}

static int64_t address_space_in_use(void) {
    char line[32];
    FILE *sizes = fopen("/proc/self/statm", "re");
    if (!sizes)
        return 0;
    int64_t pages = fgets(line, sizeof line, sizes) ? strtol(line, NULL, 10) : 0;
    fclose(sizes);
    return pages * getpagesize();
}

/* Under `ulimit -v`, helpers leave half of the free address space to the job. */
static int64_t affordable_helpers(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur > INT64_MAX)
        return WE_MAX_THREADS;
    return ((int64_t)limit.rlim_cur - address_space_in_use()) / 2 / (STACK_BYTES + ARENA_BYTES);
}

/* Helpers block the signals that are meant for the program's own threads. */
static void hire(crew *team, int64_t helpers) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    sigset_t blocked, former;
    sigfillset(&blocked);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &former);
    pthread_t thread;
    while (team->helpers < helpers && pthread_create(&thread, &attributes, help, team) == 0)
        team->helpers++;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    pthread_attr_destroy(&attributes);
}

/* The child of a fork has none of the helpers. */
static void forget_crews(void) {
    memset(crews, 0, sizeof crews);
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, forget_crews);
}

/* Returns NULL if all are in use. */
static crew *borrow_crew(int threads) {
    crew *team = crews;
    while (atomic_exchange(&team->borrowed, true))
        if (++team == crews + CREW_COUNT)
            return NULL;
    if (team->wanted.value != threads) {
        team->wanted.value = threads;
        wake_sleepers(&team->wanted);
        if (team->helpers < threads - 1)
            hire(team, smaller(threads - 1, affordable_helpers()));
    }
    return team;
}

static void return_crew(crew *team, interruption *interrupt) {
    team->loop = NULL;
    bool spins = true;
    for (int working; (working = team->working.value) > 0;) {
        spins = spins && spin_while(&team->working, working);
        if (!spins)
            sleep_while(&team->working, working, &(struct timespec){0, POLL_NANOSECONDS});
        is_interrupted(interrupt, 0); /* asks on behalf of the helpers */
    }
    team->borrowed = false;
}

bool try_in_parallel(parallel_loop loop, fallible_body *body, void *context, we_error *error) {
    running_loop running = {.shape = loop,
                            .body = body,
                            .context = context,
                            .error = error,
                            .failure_lock = PTHREAD_MUTEX_INITIALIZER,
                            .failed_item = loop.count,
                            .next_item = 1, /* the caller takes item 0 */
                            .next_thread = 1};
    crew *team = loop.threads > 1 && loop.count > 1 ? borrow_crew(loop.threads) : NULL;
    if (team) {
        team->loop = &running;
        team->posts.value++;
        wake_sleepers(&team->posts);
    }
    work_from(&running, 0, 0);
    if (team)
        return_crew(team, loop.interrupt);
    return check_interruption(loop.interrupt, error) && running.failed_item == loop.count;
}

typedef struct {
    loop_body *body;
    void *context;
} infallible_loop;

static bool run_infallible(void *context, int64_t item, int thread, we_error *error) {
    (void)error;
    const infallible_loop *loop = context;
    loop->body(loop->context, item, thread);
    return true;
}

void run_in_parallel(int64_t count, int threads, loop_body *body, void *context) {
    we_error unused;
    try_in_parallel((parallel_loop){count, threads, NULL}, run_infallible,
                    &(infallible_loop){body, context}, &unused);
}

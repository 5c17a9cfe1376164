/* The timed parts see what a virtual machine is not told of: a lower clock, or a neighbour on the
 * same core or cache. The C library does their work, so this project's compiler and flags cannot
 * change it. They are too short to be interrupted often; competition for the
 * processors shows in the scheduler's account instead. */
#include "measurement/yardstick.h"

#include "measurement/timeline.h"
#include "statistics/median.h"
#include "store/tables.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 5, EXPONENTIALS = 8192, NUMBERS = 128, COPIED_BYTES = 1 << 20 };
enum { TRIPS = 64, SPINS_BETWEEN_CLOCKS = 1024, ENDED = -1, CACHE_LINE = 64 };

/* How long a handover waits for another processor. */
#define PATIENCE_SECONDS 1e-3

static void take_exponentials(void) {
    double sum = 0;
    for (int i = 0; i < EXPONENTIALS; i++)
        sum += exp(i * (1.0 / EXPONENTIALS));
    G_GNUC_UNUSED volatile double kept = sum;
}

static void print_and_read_numbers(void) {
    for (int i = 0; i < NUMBERS; i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        snprintf(text, sizeof text, "%.17g", 0.1 + 0.37 * i);
        G_GNUC_UNUSED volatile double kept = strtod(text, NULL);
    }
}

static void copy_memory(void) {
    static char halves[2][COPIED_BYTES];
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    copy(halves[0], halves[1], COPIED_BYTES);
    copy(halves[1], halves[0], COPIED_BYTES);
}

static void add_reading(round_record *round, const char *part, double seconds) {
    yardstick_record *reading = table_add(TABLE_YARDSTICKS, round->yardsticks);
    *reading = (yardstick_record){g_intern_static_string(part), seconds};
}

static void time_part(round_record *round, const char *part, void (*work)(void)) {
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double start = seconds_now();
        work();
        seconds[i] = seconds_now() - start;
    }
    add_reading(round, part, median(seconds, REPEATS));
}

/* Two threads take turns to raise one counter: the timer to odd values, its partner to even. */
static void *answer(void *shared) {
    atomic_int *counter = shared;
    for (int seen; (seen = atomic_load(counter)) != ENDED;)
        if (seen % 2 == 1)
            atomic_compare_exchange_strong(counter, &seen, seen + 1);
    return NULL;
}

static bool make_trips(atomic_int *counter, double deadline) {
    for (int trip = 0; trip < TRIPS; trip++) {
        int sent = atomic_fetch_add(counter, 1) + 1;
        for (int spins = 1; atomic_load(counter) == sent; spins++)
            if (spins % SPINS_BETWEEN_CLOCKS == 0 && seconds_now() > deadline)
                return false;
    }
    return true;
}

static bool start_elsewhere(pthread_t *partner, atomic_int *counter) {
    cpu_set_t others;
    pthread_attr_t attributes;
    if (sched_getaffinity(0, sizeof others, &others) != 0 || pthread_attr_init(&attributes) != 0)
        return false;
    CPU_CLR(sched_getcpu(), &others);
    bool started = CPU_COUNT(&others) > 0 &&
                   pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                   pthread_create(partner, &attributes, answer, counter) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* The seconds that a cache line takes to another processor and back: a virtual machine's processors
 * are moved between cores that share a cache and cores that do not. NaN if no other is free. */
static double time_handover(void) {
    struct {
        _Alignas(CACHE_LINE) atomic_int counter; /* alone on its line */
    } line = {0};
    pthread_t partner;
    if (!start_elsewhere(&partner, &line.counter))
        return NAN;
    double seconds[REPEATS], deadline = seconds_now() + PATIENCE_SECONDS;
    bool answered = true;
    for (int i = 0; answered && i < REPEATS; i++) {
        double start = seconds_now();
        answered = make_trips(&line.counter, deadline);
        seconds[i] = (seconds_now() - start) / TRIPS;
    }
    atomic_store(&line.counter, ENDED);
    pthread_join(partner, NULL);
    return answered ? median(seconds, REPEATS) : NAN;
}

/* The words of one of a thread's files; none if it cannot be read. */
static GStrv read_words(const char *threads, const char *thread, const char *file) {
    g_autofree char *path = g_build_filename(threads, thread, file, NULL), *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : "", " ", 0);
}

/* An evaluator may be a program of its own, so children count too. 0 if the system keeps no
 * account. */
static double seconds_waited(const char *process) {
    g_autofree char *threads = g_build_filename("/proc", process, "task", NULL);
    g_autoptr(GDir) folder = g_dir_open(threads, 0, NULL);
    double seconds = 0;
    for (const char *thread; folder && (thread = g_dir_read_name(folder));) {
        g_auto(GStrv) nanoseconds = read_words(threads, thread, "schedstat"); /* run, waited */
        if (nanoseconds[0] && nanoseconds[1])
            seconds += 1e-9 * g_ascii_strtod(nanoseconds[1], NULL);
        g_auto(GStrv) children = read_words(threads, thread, "children");
        for (char **child = children; *child; child++)
            seconds += seconds_waited(*child);
    }
    return seconds;
}

void yardstick_read(round_record *round) {
    if (round->yardsticks->len == 0)
        add_reading(round, YARDSTICK_HANDOVER, time_handover());
    time_part(round, YARDSTICK_ARITHMETIC, take_exponentials);
    time_part(round, YARDSTICK_TEXT, print_and_read_numbers);
    time_part(round, YARDSTICK_MEMORY, copy_memory);
    add_reading(round, YARDSTICK_ELAPSED, seconds_now());
    double waited = seconds_waited("self");
    add_reading(round, YARDSTICK_WAITING, waited > 0 ? waited : NAN);
}

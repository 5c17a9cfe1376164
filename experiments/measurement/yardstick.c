/* Each part meets another way in which a host gets slower. The work is done by the C library, so
 * that this project's compiler and flags cannot change it. Stored readings are matched by name:
 * a part whose work changes must get a new name. */
#include "measurement/yardstick.h"

#include "measurement/timeline.h"
#include "statistics/median.h"
#include "store/tables.h"

#include <math.h>
#include <omp.h>

enum { REPEATS = 5, EXPONENTIALS = 8192, COPIED_BYTES = 1 << 20 };

/* Slower at a lower clock, or beside a busy thread on the same core. */
static void compute(void) {
    double sum = 0;
    for (int i = 0; i < EXPONENTIALS; i++)
        sum += exp(i * (1.0 / EXPONENTIALS));
    G_GNUC_UNUSED volatile double kept = sum;
}

/* Slower when others use the shared cache or the memory. */
static void copy(void) {
    static char halves[2][COPIED_BYTES];
    void *(*volatile move)(void *, const void *, size_t) = memcpy;
    move(halves[0], halves[1], COPIED_BYTES);
    move(halves[1], halves[0], COPIED_BYTES);
}

static void read_part(round_record *round, const char *name, void (*work)(void), int threads) {
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double start = seconds_now();
#pragma omp parallel num_threads(threads)
        work();
        seconds[i] = seconds_now() - start;
    }
    yardstick_record *reading = table_add(TABLE_YARDSTICKS, round->yardsticks);
    *reading = (yardstick_record){g_intern_static_string(name), median(seconds, REPEATS)};
}

void yardstick_read(const cell_record *cell, round_record *round) {
    int threads = cell->axes.threads > 0 ? (int)cell->axes.threads : omp_get_max_threads();
    read_part(round, "compute", compute, 1);
    read_part(round, "copy", copy, 1);
    if (threads > 1)
        read_part(round, "threads", compute, threads);
}

/* Nobody knows which part of the yardstick a cell's work is most like, so the part that moved most
 * sets the range. On a GPU, the host bears only on the time outside the kernels. */
#include "regression/drift.h"

#include "measurement/yardstick.h"
#include "statistics/median.h"

#include <math.h>

/* A cell may feel a change more than the yardstick does: it is allowed the ratio to this power. */
#define SPEED_SENSITIVITY 1.5
#define WAITING_SENSITIVITY 2.0
/* Little of a call is handovers: five times as slow, they cost a 1 ms call on two threads 7%. */
#define HANDOVER_SENSITIVITY 0.055

/* For a round in which some thread was always waiting. */
#define LONGEST_STRETCH 20.0

/* The ratio by which the memory part differs between files when no cell does. */
#define MEMORY_SCATTER 1.3

/* One value of a round, or NaN. */
typedef double round_value(const round_record *round, const char *part);

static GArray *readings_of(const round_record *round, const char *part) {
    GArray *seconds = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < round->yardsticks->len; i++) {
        const yardstick_record *reading = &g_array_index(round->yardsticks, yardstick_record, i);
        if (g_strcmp0(reading->part, part) == 0)
            g_array_append_val(seconds, reading->seconds);
    }
    return seconds;
}

static double median_reading(const round_record *round, const char *part) {
    g_autoptr(GArray) seconds = readings_of(round, part);
    return median((const void *)seconds->data, seconds->len);
}

/* Within each pair of readings. A total can fall, since a thread that ends takes its share along.
 */
static double growth(const round_record *round, const char *part) {
    g_autoptr(GArray) totals = readings_of(round, part);
    double sum = 0;
    for (guint i = 1; i < totals->len; i += 2)
        sum += fmax(0, g_array_index(totals, double, i) - g_array_index(totals, double, i - 1));
    return sum;
}

/* How many times as long the round took for its waits, if each held up all of the threads. */
static double stretch(const round_record *round, G_GNUC_UNUSED const char *part) {
    double share = growth(round, YARDSTICK_WAITING) / growth(round, YARDSTICK_ELAPSED);
    return isnan(share) ? NAN : 1 / fmax(1 - share, 1 / LONGEST_STRETCH);
}

static double core_period(const round_record *round, G_GNUC_UNUSED const char *part) {
    return 1 / round->sm_clock_mhz;
}

static double memory_period(const round_record *round, G_GNUC_UNUSED const char *part) {
    return 1 / round->memory_clock_mhz;
}

/* The median: what disturbs only a few rounds widens the cell's own interval. */
static double over_rounds(const cell_record *cell, round_value *value_of, const char *part) {
    g_autofree double *values = g_new(double, cell->rounds->len + 1);
    for (guint i = 0; i < cell->rounds->len; i++)
        values[i] = value_of(ROUND_AT(cell, i), part);
    return median(values, cell->rounds->len);
}

static double change(const cell_record *base, const cell_record *new, round_value *value_of,
                     const char *part) {
    return over_rounds(new, value_of, part) / over_rounds(base, value_of, part);
}

/* fmin and fmax pass over the NaN of what was not measured. */
static drift_range widened(drift_range range, double low, double high) {
    return (drift_range){fmin(range.low, low), fmax(range.high, high)};
}

static drift_range host_drift(const cell_record *base, const cell_record *new) {
    /* A slower core slows both of these. One alone can move with where its code and data lie. */
    double arithmetic = change(base, new, median_reading, YARDSTICK_ARITHMETIC);
    double text = change(base, new, median_reading, YARDSTICK_TEXT);
    drift_range range = widened((drift_range){1, 1}, pow(fmax(arithmetic, text), SPEED_SENSITIVITY),
                                pow(fmin(arithmetic, text), SPEED_SENSITIVITY));
    double memory = change(base, new, median_reading, YARDSTICK_MEMORY);
    range = widened(range, pow(memory * MEMORY_SCATTER, SPEED_SENSITIVITY),
                    pow(memory / MEMORY_SCATTER, SPEED_SENSITIVITY));
    if (base->axes.threads != 1) {
        double ratio =
            pow(change(base, new, median_reading, YARDSTICK_HANDOVER), HANDOVER_SENSITIVITY);
        range = widened(range, ratio, ratio);
    }
    /* Equal waits do not cancel: one side's may have missed most of its samples. */
    range.low /= pow(fmax(1, over_rounds(base, stretch, NULL)), WAITING_SENSITIVITY);
    range.high *= pow(fmax(1, over_rounds(new, stretch, NULL)), WAITING_SENSITIVITY);
    return range;
}

drift_range machine_drift(const cell_record *base, const cell_record *new, sample_kind kind) {
    drift_range host = host_drift(base, new);
    if (!cell_on_gpu(base))
        return host;
    double core = change(base, new, core_period, NULL);
    double memory = change(base, new, memory_period, NULL);
    drift_range card = widened(widened((drift_range){1, 1}, core, core), memory, memory);
    /* The rest holds the kernels too, if the evaluator reports no phases. */
    drift_range rest = widened(host, card.low, card.high);
    double kernels = cell_time(base, kind, TIME_PHASE + WE_PHASE_KERNEL).value /
                     cell_time(base, kind, TIME_WALL).value;
    kernels = fmin(fmax(kernels, 0), 1);
    return (drift_range){kernels * card.low + (1 - kernels) * rest.low,
                         kernels * card.high + (1 - kernels) * rest.high};
}

bool cell_has_yardstick(const cell_record *cell) {
    return !isnan(over_rounds(cell, median_reading, YARDSTICK_ARITHMETIC));
}

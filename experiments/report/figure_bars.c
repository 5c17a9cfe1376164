/* Cells that differ in a choice rather than a number: a row for each cell, and a column of bars
 * for each quantity that the file has. */
#include "report/figure_bars.h"

#include "report/digits.h"
#include "report/wording.h"

#include <math.h>

static estimate first_milliseconds(const study_point *point) {
    return scaled(first_time(point), 1e3);
}

const bar_column THROUGHPUT_COLUMN = {throughput, "Throughput (Gnodes/s)", 0};
const bar_column FIRST_CALL_COLUMN = {first_milliseconds, "First call (ms)", 0};

void add_columns(chart *figure, const GPtrArray *points, const bar_column *wanted,
                 bar_column kept[static MOST_COLUMNS + 1]) {
    for (; wanted->metric; wanted++) {
        if (has_values(points, wanted->metric))
            kept[chart_add_panel(figure, wanted->title, wanted->limit)] = *wanted;
    }
}

void fill_bars(chart *figure, const study_point *point, int row, const void *context) {
    const bar_column *columns = context;
    int64_t evaluator = point->key[AXIS_EVALUATOR];
    int series = chart_add_series(figure, evaluator_title(evaluator), (int)evaluator, SERIES_FILL);
    for (int panel = 0; columns[panel].metric; panel++) {
        estimate y = columns[panel].metric(point);
        numeral label = columns[panel].limit ? fixed(y.value, y.value < 10 && y.value > 0)
                                             : significant(y.value, 3);
        const char *note = label.text;
        if (isnan(y.value) && point->cell->status >= CELL_SKIPPED)
            note = reason_for_no_result(point);
        chart_add_mark(figure, (chart_mark){panel, series, row, y, note});
    }
}

static void add_bars(const study *from, chart *figure, const GPtrArray *points, key_set along,
                     const bar_column *wanted) {
    bar_column columns[MOST_COLUMNS + 1] = {0};
    add_columns(figure, points, wanted, columns);
    add_point_rows(from, figure, points, along, fill_bars, columns);
}

static void add_comparison(const study *from, chart *figure, key_set along,
                           const bar_column *columns) {
    g_autoptr(GPtrArray) candidates = points_where(from->points, is_compared);
    g_autoptr(GPtrArray) swept = points_swept_along(candidates, along);
    g_autoptr(GPtrArray) largest = points_at_extreme_rows(swept, false);
    add_bars(from, figure, largest, along, columns);
}

static void add_comparisons(const study *from, GPtrArray *charts) {
    add_comparison(from,
                   start_figure(charts, "precision", LAYOUT_BARS,
                                "Float64 against Float32 in the steady state." WHISKERS,
                                "both values of `precision`"),
                   KEY(AXIS_PRECISION), (bar_column[]){THROUGHPUT_COLUMN, {0}});
    add_comparison(from,
                   start_figure(charts, "mix", LAYOUT_BARS,
                                "Steady-state throughput by operator mix." WHISKERS,
                                "a generated set with two or more values of `mix`"),
                   KEY(AXIS_MIX), (bar_column[]){THROUGHPUT_COLUMN, {0}});
    key_set jit_keys = KEY(AXIS_EXPRESSIONS_PER_MODULE) | KEY(AXIS_JIT) | KEY(AXIS_JIT_THREADS) |
                       KEY(AXIS_JIT_CACHE);
    add_comparison(from,
                   start_figure(charts, "tuning", LAYOUT_BARS,
                                "Throughput, occupancy and divergence by tuning option. Options "
                                "that a row does not name are at their defaults." WHISKERS,
                                "two or more values of an option such as `rows_per_thread`, "
                                "`block_size` or `mapping`"),
                   TUNING_KEYS & ~jit_keys,
                   (bar_column[]){THROUGHPUT_COLUMN,
                                  {achieved_occupancy, "Achieved occupancy (%)", 100},
                                  {threads_per_instruction, "Threads per instruction", 32},
                                  {0}});
}

void add_bar_figures(const study *from, GPtrArray *charts) {
    g_autoptr(GPtrArray) main = main_points(from);
    g_autoptr(GPtrArray) largest = points_at_extreme_rows(main, false);
    add_bars(from,
             start_figure(charts, "overview", LAYOUT_BARS,
                          "Every workload at its largest N. Throughput is that of the steady "
                          "state; the first call runs from text to the first result." WHISKERS,
                          "a timed cell"),
             largest, 0, (bar_column[]){THROUGHPUT_COLUMN, FIRST_CALL_COLUMN, {0}});
    add_bars(from,
             start_figure(charts, "limits", LAYOUT_BARS,
                          "Share of the machine's limits in the steady state. Bandwidth is that "
                          "of the memory or link that takes the results. Arithmetic rests on an "
                          "estimate of the instructions in each expression, while the pipe's "
                          "load is a hardware counter. A ceiling is the best that a short probe "
                          "reached, so a share can pass 100%." WHISKERS,
                          "a timed cell and the machine's ceilings"),
             largest, 0,
             (bar_column[]){{bandwidth_share, "Bandwidth (% of ceiling)", 100},
                            {arithmetic_share, "Estimated arithmetic (% of ceiling)", 100},
                            {fp64_utilisation, "FP64 pipe busy (%)", 100},
                            {0}});
    add_comparisons(from, charts);
}

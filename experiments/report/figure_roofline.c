/* A roofline for each processor, precision and destination of the results. A cell's two shares of
 * the ceilings place it: their ratio says how far it lies from the ridge. */
#include "report/figures.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

typedef struct {
    double rate, bandwidth; /* the roofs: 10^9 instructions and bytes a second */
} roofs;

static bool is_on_cpu(const study_point *point) {
    return point->key[AXIS_EVALUATOR] == WE_CPU;
}

static roofs roofs_over(const study_point *point) {
    const we_ceilings *ceilings =
        is_on_cpu(point) ? &point->run->cpu_ceilings : &point->run->gpu_ceilings;
    bool over_link = !is_on_cpu(point) && point->key[AXIS_OUTPUT] == WE_OUTPUT_HOST;
    bool single = point->key[AXIS_PRECISION] == WE_FLOAT32;
    return (roofs){
        (single ? ceilings->fp32_per_second : ceilings->fp64_per_second) / 1e9,
        (over_link ? ceilings->link_bytes_per_second : ceilings->write_bytes_per_second) / 1e9};
}

static bool has_place(const study_point *point) {
    return is_representative(point) && bandwidth_share(point).value > 0 &&
           arithmetic_share(point).value > 0;
}

static double intensity(const study_point *point) {
    roofs roof = roofs_over(point);
    return roof.rate / roof.bandwidth * arithmetic_share(point).value /
           bandwidth_share(point).value;
}

static void add_roofline(chart *figure, const GPtrArray *points, key_set title_keys, double left,
                         double right) {
    const study_point *first = POINT_AT(points, 0);
    const char *rest = describe(first, title_keys & ~(is_on_cpu(first) ? KEY(AXIS_OUTPUT) : 0));
    const char *title =
        chart_text(figure, "%s%s%s", is_on_cpu(first) ? "CPU" : "GPU", *rest ? ", " : "", rest);
    int panel = chart_add_panel(figure, title, 0);
    roofs roof = roofs_over(first);
    int line = chart_add_series(figure, "measured ceilings", COLOUR_GUIDE, SERIES_LINE);
    double corners[] = {left, CLAMP(roof.rate / roof.bandwidth, left, right), right};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        estimate height = exactly(fmin(roof.rate, roof.bandwidth * corners[i]));
        chart_add_mark(figure, (chart_mark){panel, line, corners[i], height, NULL});
    }
    for (guint i = 0; i < points->len; i++) {
        const study_point *point = POINT_AT(points, i);
        int evaluator = (int)point->key[AXIS_EVALUATOR];
        int series = chart_add_series(figure, evaluator_title(evaluator), evaluator, SERIES_POINTS);
        estimate rate = scaled(arithmetic_share(point), roofs_over(point).rate / 100);
        chart_add_mark(figure, (chart_mark){panel, series, intensity(point), rate, NULL});
    }
}

void add_roofline_figure(const study *from, GPtrArray *charts) {
    chart *figure = start_figure(
        charts, "roofline", LAYOUT_CURVES,
        "Roofline of the steady state. Each point is a workload at its largest N. The slope is the "
        "bandwidth that takes the results and the flat roof the floating-point rate, both measured "
        "in the same run. Instructions are estimated from the expressions.",
        "the machine's ceilings and a timed cell with `output` host or device");
    figure->x = (chart_axis){.label = "Instructions per result byte", SCALE_LOG};
    figure->y = (chart_axis){.label = "Estimated instructions (10⁹/s)", SCALE_LOG};
    g_autoptr(GPtrArray) placed = points_where(from->points, has_place);
    g_autoptr(GPtrArray) points = points_at_extreme_rows(placed, false);
    key_set varying = state_conditions(from, figure, points, 0);
    double left = INFINITY, right = 0;
    g_autoptr(GPtrArray) on_gpu = points_where(points, is_on_gpu);
    g_autoptr(GPtrArray) on_cpu = points_where(points, is_on_cpu);
    for (guint i = 0; i < points->len; i++) {
        left = fmin(left, intensity(POINT_AT(points, i)) / 2);
        right = fmax(right, intensity(POINT_AT(points, i)) * 2);
    }
    key_set keys = KEY(AXIS_PRECISION) | KEY(KEY_SOURCE);
    g_autoptr(GPtrArray) panels = group_points(on_gpu, keys | KEY(AXIS_OUTPUT));
    g_ptr_array_extend_and_steal(panels, group_points(on_cpu, keys));
    for (guint i = 0; i < panels->len; i++)
        add_roofline(figure, GROUP_AT(panels, i), varying & (keys | KEY(AXIS_OUTPUT)), left, right);
}

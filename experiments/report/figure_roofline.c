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
    return !is_on_gpu(point);
}

static estimate bandwidth_share(const study_point *point) {
    return measure("bandwidth_share", point, NULL);
}

static estimate arithmetic_share(const study_point *point) {
    return measure("arithmetic_share", point, NULL);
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

/* a to z, then aa to zz, and so on. */
static const char *letter_of(const GPtrArray *names, const study_point *point, key_set keys) {
    guint index = 0;
    g_ptr_array_find((GPtrArray *)names, describe(point, keys), &index);
    g_autofree char *letters = g_strnfill(index / 26 + 1, (char)('a' + index % 26));
    return g_intern_string(letters);
}

/* What all panels of the figure share. */
typedef struct {
    key_set title_keys, name_keys;
    GPtrArray *names; /* of the workloads, in the order of their letters */
    double left, right;
} roofline_frame;

static void add_roofline(chart *figure, const GPtrArray *points, const roofline_frame *frame) {
    const study_point *first = POINT_AT(points, 0);
    const char *rest =
        describe(first, frame->title_keys & ~(is_on_cpu(first) ? KEY(AXIS_OUTPUT) : 0));
    const char *title =
        chart_text(figure, "%s%s%s", is_on_cpu(first) ? "CPU" : "GPU", *rest ? ", " : "", rest);
    int panel = chart_add_panel(figure, title);
    roofs roof = roofs_over(first);
    int line = chart_add_series(figure, "measured ceilings", COLOUR_GUIDE, SERIES_LIMIT);
    double corners[] = {frame->left, CLAMP(roof.rate / roof.bandwidth, frame->left, frame->right),
                        frame->right};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        estimate height = exactly(fmin(roof.rate, roof.bandwidth * corners[i]));
        chart_add_mark(figure, (chart_mark){panel, line, corners[i], height, NULL});
    }
    for (guint i = 0; i < points->len; i++) {
        const study_point *point = POINT_AT(points, i);
        int series = chart_add_series(figure, describe(point, METHOD_KEYS), point_colour(point),
                                      SERIES_POINTS);
        estimate rate = scaled(arithmetic_share(point), roofs_over(point).rate / 100);
        chart_add_mark(figure, (chart_mark){panel, series, intensity(point), rate,
                                            letter_of(frame->names, point, frame->name_keys)});
    }
}

/* Gives each workload a letter, and puts the key to them in the footer. */
static void name_workloads(chart *figure, const GPtrArray *points, roofline_frame *frame) {
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GPtrArray) workloads = group_points(points, frame->name_keys);
    for (guint i = 0; i < workloads->len; i++) {
        const study_point *point = POINT_AT(GROUP_AT(workloads, i), 0);
        const char *name = describe(point, frame->name_keys);
        g_ptr_array_add(frame->names, (void *)name);
        g_string_append_printf(key, "(%s)\u00a0%s. ",
                               letter_of(frame->names, point, frame->name_keys), name);
    }
    figure->conditions = chart_text(figure, "%s%s", key->str, figure->conditions);
}

void add_roofline_figure(const study *from, GPtrArray *charts) {
    chart *figure = start_figure(
        charts, "roofline", LAYOUT_CURVES,
        "Roofline of the steady state. Each letter is a workload at its largest N. The slope is "
        "the "
        "bandwidth that takes the results and the flat roof the floating-point rate, both measured "
        "in the same run. Instructions are estimated from the expressions.",
        "the machine's ceilings and a timed cell with `output` host or device");
    figure->x = (chart_axis){.label = "Instructions per result byte", SCALE_LOG};
    figure->y = (chart_axis){.label = "Estimated instructions (10⁹/s)", SCALE_LOG};
    figure->columns = 2;
    g_autoptr(GPtrArray) placed = points_where(from->points, has_place);
    g_autoptr(GPtrArray) points = points_at_extreme_rows(placed, false);
    key_set varying = state_conditions(from, figure, points, KEY(AXIS_SET) | METHOD_KEYS);
    key_set keys = KEY(AXIS_PRECISION) | KEY(KEY_SOURCE);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    roofline_frame frame = {varying & (keys | KEY(AXIS_OUTPUT)),
                            varying & (EXPRESSION_KEYS | KEY(AXIS_ROWS)), names, INFINITY, 0};
    name_workloads(figure, points, &frame);
    for (guint i = 0; i < points->len; i++) {
        frame.left = fmin(frame.left, intensity(POINT_AT(points, i)) / 1.5);
        frame.right = fmax(frame.right, intensity(POINT_AT(points, i)) * 1.5);
    }
    g_autoptr(GPtrArray) on_gpu = points_where(points, is_on_gpu);
    g_autoptr(GPtrArray) on_cpu = points_where(points, is_on_cpu);
    g_autoptr(GPtrArray) panels = group_points(on_gpu, keys | KEY(AXIS_OUTPUT));
    g_ptr_array_extend_and_steal(panels, group_points(on_cpu, keys));
    for (guint i = 0; i < panels->len; i++)
        add_roofline(figure, GROUP_AT(panels, i), &frame);
}

/* Phases are accounted for by a sweep over the edges of their spans: each stretch between two
 * edges is shared equally by the phases that are running, or else is `other`. */
#include "measurement/timeline.h"

#include "support/names.h"

#include <math.h>
#include <time.h>
#ifdef HAVE_NVTX
#include <nvtx3/nvToolsExt.h>
#endif

typedef struct {
    double time;
    we_phase phase;
    int change; /* 1 at a span's start, -1 at its end */
} span_edge;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void range_enter(const char *name) {
#ifdef HAVE_NVTX
    nvtxRangePushA(name);
#endif
    (void)name;
}

void range_leave(void) {
#ifdef HAVE_NVTX
    nvtxRangePop();
#endif
}

void timeline_init(event_timeline *timeline) {
    *timeline = (event_timeline){.edges = g_array_sized_new(false, false, sizeof(span_edge), 4096)};
}

void timeline_clear(event_timeline *timeline) {
    g_clear_pointer(&timeline->edges, g_array_unref);
}

static double known_seconds(double seconds) {
    return seconds >= 0 ? seconds : NAN;
}

static void add_module(event_timeline *timeline, const we_module_event *event) {
    module_record *module = modules_add(timeline->modules);
    *module =
        (module_record){.call = timeline->call,
                        .jit = (unsigned)event->jit <= WE_JIT_DRIVER ? (int64_t)event->jit : ABSENT,
                        .first_expression = event->first_expression,
                        .expressions = event->expressions,
                        .nodes = event->nodes,
                        .ptx_bytes = event->ptx_bytes,
                        .cubin_bytes = event->cubin_bytes,
                        .compile_seconds = known_seconds(event->compile_seconds),
                        .load_seconds = known_seconds(event->load_seconds),
                        .registers = event->registers,
                        .local_bytes = event->local_bytes,
                        .cold = event->cold,
                        .cupti_seconds = module->cupti_seconds};
}

static void add_launch(GArray *launches, const we_launch_event *event) {
    launch_record launch = {.kernel = g_intern_string(event->kernel),
                            .evaluates = event->evaluates,
                            .count = 1,
                            .blocks = event->blocks,
                            .block_size = event->block_size,
                            .registers = event->registers,
                            .local_bytes = event->local_bytes,
                            .shared_bytes = event->shared_bytes,
                            .occupancy = event->occupancy >= 0 ? 100 * event->occupancy : NAN};
    for (guint i = 0; i < launches->len; i++) {
        launch_record *known = &g_array_index(launches, launch_record, i);
        if (known->kernel == launch.kernel && known->block_size == launch.block_size &&
            known->registers == launch.registers && known->local_bytes == launch.local_bytes &&
            known->shared_bytes == launch.shared_bytes) {
            known->count++;
            known->blocks += launch.blocks;
            return;
        }
    }
    g_array_append_val(launches, launch);
}

void timeline_observe(const we_event *event, void *context) {
    event_timeline *timeline = context;
    /* A plug-in may report anything. */
    if ((unsigned)event->phase >= WE_PHASE_COUNT || !(event->start <= event->end))
        return;
    switch (event->kind) {
    case WE_EVENT_ENTER: range_enter(phase_names[event->phase]); break;
    case WE_EVENT_LEAVE: range_leave(); break;
    case WE_EVENT_SPAN: {
        span_edge edges[] = {{event->start, event->phase, 1}, {event->end, event->phase, -1}};
        g_array_append_vals(timeline->edges, edges, 2);
        break;
    }
    case WE_EVENT_MODULE:
        if (timeline->modules)
            add_module(timeline, &event->module);
        break;
    case WE_EVENT_LAUNCH:
        if (timeline->launches)
            add_launch(timeline->launches, &event->launch);
        break;
    }
}

void timeline_start(event_timeline *timeline) {
    g_array_set_size(timeline->edges, 0);
    timeline->start = seconds_now();
}

static int compare_edges(const void *left, const void *right) {
    double a = ((const span_edge *)left)->time, b = ((const span_edge *)right)->time;
    return (a > b) - (a < b);
}

static void add_stretch(sample_record *sample, const int *open_spans, double seconds) {
    int running = 0;
    for (int phase = 0; phase < WE_PHASE_COUNT; phase++)
        running += open_spans[phase] > 0;
    if (running == 0)
        sample->other += seconds;
    for (int phase = 0; phase < WE_PHASE_COUNT; phase++)
        if (open_spans[phase] > 0) {
            sample->phase[phase] += seconds / running;
            sample->busy[phase] += seconds;
        }
}

void timeline_add(event_timeline *timeline, double end, sample_record *sample) {
    g_array_sort(timeline->edges, compare_edges);
    int open_spans[WE_PHASE_COUNT] = {0};
    double reached = timeline->start;
    for (guint i = 0; i < timeline->edges->len; i++) {
        const span_edge *edge = &g_array_index(timeline->edges, span_edge, i);
        double time = CLAMP(edge->time, timeline->start, end);
        add_stretch(sample, open_spans, time - reached);
        open_spans[edge->phase] += edge->change;
        reached = time;
    }
    add_stretch(sample, open_spans, end - reached);
    sample->wall += end - timeline->start;
}

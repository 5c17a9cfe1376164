#include "measurement/progress.h"

#include "measurement/timeline.h"

#include <stdio.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.2
#define PRINT_SECONDS 5.0

enum { BAR_WIDTH = 12 }; /* with it a line still fits in 80 columns */

void progress_start(progress_line *progress, int64_t total) {
    *progress = (progress_line){.total = total, .unit = "measurements", .started = seconds_now()};
}

static void draw_bar(const progress_line *progress) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = (i + 1) * progress->total <= BAR_WIDTH * progress->done ? '#' : ' ';
    fprintf(stderr, "[%s] ", bar);
}

void progress_advance(progress_line *progress, const char *stage) {
    progress_add(progress, 1, stage);
}

void progress_add(progress_line *progress, int64_t count, const char *stage) {
    progress->done += count;
    bool on_terminal = isatty(STDERR_FILENO);
    double now = seconds_now();
    if (progress->done > progress->total ||
        now - progress->shown < (on_terminal ? REDRAW_SECONDS : PRINT_SECONDS))
        return;
    double each = (now - progress->started) / (double)progress->done;
    int left = (int)MIN(each * (double)(progress->total - progress->done) + 0.5, G_MAXINT);
    progress_erase(progress);
    if (on_terminal)
        draw_bar(progress);
    fprintf(stderr,
            "%s: %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " %s, about %d:%02d:%02d left%s", stage,
            progress->done, progress->total, progress->unit, left / 3600, left / 60 % 60, left % 60,
            on_terminal ? "" : "\n");
    progress->shown = now;
    progress->drawn = on_terminal;
}

void progress_erase(progress_line *progress) {
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}

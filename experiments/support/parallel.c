#include "support/parallel.h"

#include "support/affinity.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>
#include <warpeval.h>

typedef struct {
    int64_t count, piece_size;
    loop_piece *body;
    void *context;
    _Atomic int64_t next;
} shared_loop;

static void take_pieces(shared_loop *loop) {
    for (int64_t first; (first = atomic_fetch_add(&loop->next, loop->piece_size)) < loop->count;)
        loop->body(loop->context, first, MIN(first + loop->piece_size, loop->count));
}

static void *help(void *loop) {
    unbind_thread();
    take_pieces(loop);
    return NULL;
}

/* Threads beyond the processors would gain nothing, and their stacks take address space. */
static void *count_threads(void *unused G_GNUC_UNUSED) {
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    return GINT_TO_POINTER(CLAMP(sysconf(_SC_NPROCESSORS_ONLN), 1, cpu.threads));
}

void parallel_for(int64_t count, int64_t piece_size, loop_piece *body, void *context) {
    static GOnce once = G_ONCE_INIT;
    shared_loop loop = {count, piece_size, body, context, 0};
    int64_t pieces = (count + piece_size - 1) / piece_size;
    int64_t threads = pieces > 1 ? GPOINTER_TO_INT(g_once(&once, count_threads, NULL)) : 1;
    int64_t wanted = MIN(pieces, threads) - 1, started = 0;
    g_autofree pthread_t *helpers = g_new(pthread_t, MAX(wanted, 1));
    while (started < wanted && pthread_create(&helpers[started], NULL, help, &loop) == 0)
        started++;
    take_pieces(&loop);
    for (int64_t i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
}

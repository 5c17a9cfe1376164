#include "support/affinity.h"

#include <glib.h>
#include <omp.h>
#include <sched.h>

enum { MAX_PROCESSORS = 8192 }; /* the most that Linux can be built for */

void unbind_thread(void) {
    cpu_set_t all[MAX_PROCESSORS / CPU_SETSIZE] = {0};
    int places = omp_get_num_places();
    for (int place = 0; place < places; place++) {
        int count = omp_get_place_num_procs(place);
        g_autofree int *processors = g_new(int, count);
        omp_get_place_proc_ids(place, processors);
        for (int i = 0; i < count; i++)
            CPU_SET_S(processors[i], sizeof all, all);
    }
    if (places > 0)
        sched_setaffinity(0, sizeof all, all);
}

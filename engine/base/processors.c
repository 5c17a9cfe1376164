/* An OpenMP runtime that binds threads confines the program's first thread to one place before
 * main. Our threads would inherit that place as all there is, so the runtime is asked for the rest.
 */
#include "base/processors.h"

#include "base/array.h"
#include "warpeval.h"

#include <dlfcn.h>
#include <sched.h>

enum {
    MAX_PROCESSORS = 8192, /* the most that Linux can be built for */
    BIND_SPREAD = 4        /* omp_proc_bind_spread */
};

typedef struct {
    cpu_set_t parts[MAX_PROCESSORS / CPU_SETSIZE];
} processor_set;

typedef struct {
    int count; /* 0 if threads are not bound */
    bool spread;
    int (*size_of_place)(int place);
    void (*list_place)(int place, int *processors);
} openmp_places;

static openmp_places find_places(void) {
    if (!getenv("OMP_PROC_BIND") && !getenv("OMP_PLACES") && !getenv("GOMP_CPU_AFFINITY"))
        return (openmp_places){0};
    int (*count)(void) = dlsym(RTLD_DEFAULT, "omp_get_num_places");
    int (*policy)(void) = dlsym(RTLD_DEFAULT, "omp_get_proc_bind");
    openmp_places places = {.size_of_place = dlsym(RTLD_DEFAULT, "omp_get_place_num_procs"),
                            .list_place = dlsym(RTLD_DEFAULT, "omp_get_place_proc_ids")};
    if (count && policy && places.size_of_place && places.list_place && policy() != 0) {
        places.count = count();
        places.spread = policy() == BIND_SPREAD;
    }
    return places;
}

static void add_place(const openmp_places *places, int place, processor_set *set) {
    int count = places->size_of_place(place);
    int *processors = calloc((size_t)count + 1, sizeof *processors);
    if (processors)
        places->list_place(place, processors);
    for (int i = 0; processors && i < count; i++)
        CPU_SET_S(processors[i], sizeof *set, set->parts);
    free(processors);
}

static int count_processors(void) {
    processor_set allowed = {0};
    sched_getaffinity(0, sizeof allowed, allowed.parts);
    openmp_places places = find_places();
    for (int place = 0; place < places.count; place++)
        add_place(&places, place, &allowed);
    return CPU_COUNT_S(sizeof allowed, allowed.parts);
}

int default_threads(void) {
    const char *setting = getenv("OMP_NUM_THREADS"); /* of a list, the first counts */
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    return (int)clamp(asked > 0 ? asked : count_processors(), 1, WE_MAX_THREADS);
}

void bind_thread(int thread, int threads) {
    openmp_places places = find_places();
    if (places.count <= 0)
        return;
    bool apart = places.spread && threads < places.count;
    processor_set own = {0};
    add_place(&places, (apart ? thread * places.count / threads : thread) % places.count, &own);
    sched_setaffinity(0, sizeof own, own.parts);
}

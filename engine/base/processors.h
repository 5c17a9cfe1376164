/* How many threads to use, and where they run. */
#ifndef BASE_PROCESSORS_H
#define BASE_PROCESSORS_H

/* OMP_NUM_THREADS, or else the processors that the calling thread may use. */
int default_threads(void);

/* Binds the calling thread, one of `threads`, as the program's OpenMP runtime would bind its own
 * under OMP_PROC_BIND or OMP_PLACES. Does nothing if there is no such runtime, or it binds none. */
void bind_thread(int thread, int threads);

#endif

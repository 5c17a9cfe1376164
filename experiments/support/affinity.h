/* Which processors the programs that this one starts may use. */
#ifndef SUPPORT_AFFINITY_H
#define SUPPORT_AFFINITY_H

/* Under OMP_PROC_BIND or OMP_PLACES, OpenMP binds the first thread to one place before main, and a
 * child would inherit that place as all there is. This gives the thread every place back. */
void unbind_thread(void);

#endif

/* The clock, the cores and the version. */
#include <vivace/base.h>

#include <sched.h>
#include <time.h>

double viv_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int viv_default_threads(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}

const char *viv_version(void) {
    return VIV_VERSION;
}

/* What Emscripten's C library declares but lacks. Without special headers a page has no shared
 * memory, so the module runs on one core. */
#include <sched.h>
#include <string.h>

int sched_getcpu(void) {
    return 0;
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *allowed) {
    (void)process;
    CPU_ZERO_S(size, allowed);
    CPU_SET_S(0, size, allowed);
    return 0;
}

int __sched_cpucount(size_t size, const cpu_set_t *cores) {
    return CPU_ISSET_S(0, size, cores);
}

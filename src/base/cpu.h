/* Choosing among the instruction sets that each CPU kernel is compiled for. */
#ifndef VIV_BASE_CPU_H
#define VIV_BASE_CPU_H

#include <vivace/universe.h>

/* Calls X(VIV_CPU_..., suffix) for each set in this build. src/CMakeLists.txt has the list. */
#ifndef VIV_EACH_CPU
#define VIV_EACH_CPU(X) X(VIV_CPU_PORTABLE, portable)
#endif

/* In a kernel's source, this gives `name` the suffix of the set that is being compiled. */
#define VIV_FOR_THIS_CPU(name) VIV_JOIN_EXPANDED(name, VIV_CPU_SUFFIX)
#define VIV_JOIN_EXPANDED(name, suffix) VIV_JOIN(name, suffix)
#define VIV_JOIN(name, suffix) name##_##suffix

/* Turns VIV_CPU_AUTO into the best set here, and fails for one that is not available. */
viv_status viv_cpu_resolve(viv_cpu *cpu, viv_error *error);
/* Gives the set for a kernel that is built with -mavx512bw, as it has lanes of 8 or 16 bits. */
viv_cpu viv_cpu_for_narrow_lanes(viv_cpu cpu);

#endif

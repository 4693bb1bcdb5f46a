#include "base/cpu.h"

#include "base/error.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

const char *viv_cpu_name(viv_cpu cpu) {
    static const char *const names[VIV_CPU_COUNT] = {"auto", "portable", "neon",       "sse2",
                                                     "avx2", "avx512",   "avx512-zen5"};
    return (unsigned)cpu < VIV_CPU_COUNT ? names[cpu] : NULL;
}

bool viv_cpu_available(viv_cpu cpu) {
#define IS_BUILT(set, suffix) || cpu == set
    bool built = cpu == VIV_CPU_AUTO VIV_EACH_CPU(IS_BUILT);
#if defined(__x86_64__)
    if (built && cpu >= VIV_CPU_AVX2) {
        return __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
               (cpu == VIV_CPU_AVX2 ? __builtin_cpu_supports("avx2")
                                    : __builtin_cpu_supports("avx512f"));
    }
#endif
    return built;
}

static bool is_zen5_or_later(void) {
#if defined(__x86_64__)
    const unsigned zen5_family = 0x1a;
    /* In a virtual machine, asking takes longer than running a small pattern. */
    static _Atomic unsigned known;
    unsigned signature = known;
    if (signature == 0) {
        unsigned unused[3];
        __get_cpuid(1, &signature, &unused[0], &unused[1], &unused[2]);
        known = signature;
    }
    return (signature >> 8 & 0xf) + (signature >> 20 & 0xff) >= zen5_family;
#else
    return false;
#endif
}

viv_status viv_cpu_resolve(viv_cpu *cpu, viv_error *error) {
    if (viv_cpu_name(*cpu) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not an instruction set", (int)*cpu);
    }
    if (!viv_cpu_available(*cpu)) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "this processor has no %s instructions",
                        viv_cpu_name(*cpu));
    }
    if (*cpu == VIV_CPU_AUTO) {
        *cpu = is_zen5_or_later() ? VIV_CPU_AVX512_ZEN5 : VIV_CPU_AVX512;
        while (!viv_cpu_available(*cpu)) {
            *cpu = (viv_cpu)(*cpu - 1);
        }
    }
    return VIV_OK;
}

viv_cpu viv_cpu_for_narrow_lanes(viv_cpu cpu) {
#if defined(__x86_64__)
    /* Xeon Phi has AVX-512 without them. */
    if (cpu >= VIV_CPU_AVX512 && !__builtin_cpu_supports("avx512bw")) {
        return VIV_CPU_AVX2;
    }
#endif
    return cpu;
}

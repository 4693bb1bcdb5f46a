/* The widest word that the compiler's flags allow, or the portable one if VIV_PORTABLE is set. */
#ifndef VIVACE_KERNEL_WORD_CPU_H
#define VIVACE_KERNEL_WORD_CPU_H

#if defined(__wasm_simd128__)
#include <vivace/kernel/word_wasm.h>
#elif defined(VIV_PORTABLE) || !(defined(__x86_64__) || defined(__aarch64__))
#include <vivace/kernel/word_portable.h>
#elif defined(__aarch64__)
#include <vivace/kernel/word_neon.h>
#elif defined(__AVX512F__)
#include <vivace/kernel/word_avx512.h>
#elif defined(__AVX2__)
#include <vivace/kernel/word_avx2.h>
#else
#include <vivace/kernel/word_sse2.h>
#endif

#endif

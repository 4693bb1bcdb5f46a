/* Words of 512 cells, with three-input gates. Compile with -mavx512f. */
#ifndef VIVACE_KERNEL_WORD_AVX512_H
#define VIVACE_KERNEL_WORD_AVX512_H

#define VIV_LANES 8
#define VIV_REGISTERS 32
#include <vivace/kernel/word_c.h>

#include <immintrin.h>

/* The unmasked intrinsics are the same instruction, but draw a false warning from g++ 12. */
VIV_FN viv_word viv_lanes_up(viv_word word) {
    return (viv_word)_mm512_maskz_alignr_epi64(0xff, (__m512i)word, (__m512i)word, 7);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return (viv_word)_mm512_maskz_alignr_epi64(0xff, (__m512i)word, (__m512i)word, 1);
}

#ifdef VIV_TUNE_ZEN5

/* Zen 5 runs four two-input gates a cycle, but about two three-input ones. Written as asm, the
 * gates are neither fused again nor put in an order that needs more register copies. */
VIV_FN viv_word viv_unfused_xor(viv_word a, viv_word b) {
    viv_word result;
    __asm__("vpxorq %2, %1, %0" : "=v"(result) : "v"(a), "v"(b));
    return result;
}

#define VIV_SPLIT_XOR viv_unfused_xor
#define VIV_GATE3(a, b, c, table)                                                                  \
    __extension__({                                                                                \
        viv_word gate = (a);                                                                       \
        __asm__("vpternlogq %3, %2, %1, %0" : "+v"(gate) : "v"(b), "v"(c), "i"(table));            \
        gate;                                                                                      \
    })

#else

#define VIV_GATE3(a, b, c, table)                                                                  \
    ((viv_word)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

#endif

#endif

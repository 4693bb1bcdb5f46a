/* Words of 512 cells, with three-input gates. Compile with -mavx512f. */
#ifndef VIVACE_KERNEL_WORD_AVX512_H
#define VIVACE_KERNEL_WORD_AVX512_H

#define VIV_LANES 8
#define VIV_REGISTERS 32
#include <vivace/kernel/word_c.h>

#include <immintrin.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return (viv_word)_mm512_alignr_epi64((__m512i)word, (__m512i)word, 7);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return (viv_word)_mm512_alignr_epi64((__m512i)word, (__m512i)word, 1);
}

#define VIV_GATE3(a, b, c, table)                                                                  \
    ((viv_word)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

/* Zen 5 runs four two-input gates a cycle, but about two three-input ones. The empty asm stops the
 * compiler from fusing the xors again. */
#ifdef VIV_TUNE_ZEN5
VIV_FN viv_word viv_unfused_xor(viv_word a, viv_word b) {
    viv_word result = a ^ b;
    __asm__("" : "+v"(result));
    return result;
}
#define VIV_SPLIT_XOR viv_unfused_xor
#endif

#endif

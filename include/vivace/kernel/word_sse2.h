/* Words of 128 cells, for any x86-64. */
#ifndef VIVACE_KERNEL_WORD_SSE2_H
#define VIVACE_KERNEL_WORD_SSE2_H

#define VIV_LANES 2
#define VIV_REGISTERS 16
#include <vivace/kernel/word_c.h>

#include <emmintrin.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return (viv_word)_mm_shuffle_epi32((__m128i)word, 0x4e);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return viv_lanes_up(word);
}

#endif

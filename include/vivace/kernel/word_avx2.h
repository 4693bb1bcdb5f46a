/* Words of 256 cells. Compile with -mavx2. */
#ifndef VIVACE_KERNEL_WORD_AVX2_H
#define VIVACE_KERNEL_WORD_AVX2_H

#define VIV_LANES 4
#define VIV_REGISTERS 16
#include <vivace/kernel/word_c.h>

#include <immintrin.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return (viv_word)_mm256_permute4x64_epi64((__m256i)word, 0x93);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return (viv_word)_mm256_permute4x64_epi64((__m256i)word, 0x39);
}

#endif

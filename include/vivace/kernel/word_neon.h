/* Words of 128 cells, for 64-bit Arm. */
#ifndef VIVACE_KERNEL_WORD_NEON_H
#define VIVACE_KERNEL_WORD_NEON_H

#define VIV_LANES 2
#define VIV_REGISTERS 32
#include <vivace/kernel/word_c.h>

#include <arm_neon.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return (viv_word)vextq_u64((uint64x2_t)word, (uint64x2_t)word, 1);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return viv_lanes_up(word);
}

#endif

/* Words of 64 cells, for any processor. */
#ifndef VIVACE_KERNEL_WORD_PORTABLE_H
#define VIVACE_KERNEL_WORD_PORTABLE_H

#define VIV_LANES 1
#define VIV_REGISTERS 16
#include <vivace/kernel/word_c.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return word;
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return word;
}

#endif

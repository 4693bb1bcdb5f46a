/* Words of 128 cells, for WebAssembly. A module cannot ask for SIMD at run time, so this takes the
 * portable word's place. */
#ifndef VIVACE_KERNEL_WORD_WASM_H
#define VIVACE_KERNEL_WORD_WASM_H

#define VIV_LANES 2
#define VIV_REGISTERS 16
#include <vivace/kernel/word_c.h>

VIV_FN viv_word viv_lanes_up(viv_word word) {
    return __builtin_shufflevector(word, word, 1, 0);
}

VIV_FN viv_word viv_lanes_down(viv_word word) {
    return viv_lanes_up(word);
}

#endif

/* Moving 64-bit lanes between two words, on every instruction set. */
#ifndef VIV_ENGINE_LANES_H
#define VIV_ENGINE_LANES_H

#include <vivace/kernel/word_lanes.h>

/* These are orders of lanes for VIV_SHUFFLE. ZIP and UNZIP undo each other, and give the first half
 * of their result if n is 0, and the second if it is 1. */
#define VIV_ZIP(i, n) (((n)*VIV_LANES + (i)) / 2 + ((n)*VIV_LANES + (i)) % 2 * VIV_LANES)
#define VIV_UNZIP(i, n) (2 * (i) + (n))
#define VIV_FROM(i, n) ((i) + (n) % VIV_LANES)

/* Gives a word of the lanes from `first` onwards. `first` must be an even constant. */
VIV_FN viv_word viv_lanes_from(const viv_word *words, int first) {
    const viv_word *at = words + first / VIV_LANES;
    switch (first % VIV_LANES) {
#if VIV_LANES > 2
    case 2:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 2);
#endif
#if VIV_LANES > 4
    case 4:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 4);
    case 6:
        return VIV_SHUFFLE(at[0], at[1], VIV_FROM, 6);
#endif
    default:
        return at[0];
    }
}

#endif

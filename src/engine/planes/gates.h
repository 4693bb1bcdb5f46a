/* What a generation does beyond the two-state rule, on words of cells. encoding.h has the planes.
 *
 * `before` is plane 0 as it was, and `cells` is what the two-state rule has made of that. Only
 * state 6 looks at neighbours, so the words may hold their cells in any order. */
#ifndef VIV_ENGINE_PLANES_GATES_H
#define VIV_ENGINE_PLANES_GATES_H

#include <vivace/kernel/word_cpu.h>

#include <vivace/kernel/circuit.h>

#include "engine/planes/encoding.h"

#include <stddef.h>

VIV_FN void viv_age_with_counters(int counters, unsigned first_count, const viv_word *before,
                                  viv_word *const *planes, ptrdiff_t count) {
    viv_word *const cells = planes[VIV_ACTIVE_PLANE];
    viv_word *const occupied = planes[VIV_OCCUPIED_PLANE];
    viv_word first[VIV_MOST_ENGINE_PLANES];
    viv_word *counter[VIV_MOST_ENGINE_PLANES];
#pragma GCC unroll 8
    for (int bit = 0; bit < counters; bit++) {
        first[bit] = viv_broadcast(0 - (uint64_t)(first_count >> bit & 1));
        counter[bit] = planes[VIV_FIRST_COUNTER_PLANE + bit];
    }
#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < count; i++) {
        const viv_word was_occupied = occupied[i];
        const viv_word dies = before[i] & ~cells[i];
        viv_word carry = was_occupied & ~before[i];
        const viv_word active = cells[i] & ~carry;
#pragma GCC unroll 8
        for (int bit = 0; bit < counters; bit++) {
            const viv_word old = counter[bit][i];
            /* A counter of one bit starts at 0. */
            counter[bit][i] = counters > 1 ? (old ^ carry) | (dies & first[bit]) : old ^ carry;
            carry &= old;
        }
        occupied[i] = (was_occupied & ~carry) | active;
        cells[i] = active;
    }
}

#define VIV_AGE_CASE(counters)                                                                     \
    case counters:                                                                                 \
        viv_age_with_counters(counters, encoding->first_count, before, planes, count);             \
        break;

/* Finishes a generation of Generations on `count` words of each plane. */
VIV_FN void viv_age(const viv_encoding *encoding, const viv_word *before, viv_word *const *planes,
                    ptrdiff_t count) {
    switch (encoding->planes - VIV_FIRST_COUNTER_PLANE) {
        VIV_AGE_CASE(0)
        VIV_AGE_CASE(1)
        VIV_AGE_CASE(2)
        VIV_AGE_CASE(3)
        VIV_AGE_CASE(4)
        VIV_AGE_CASE(5)
        VIV_AGE_CASE(6)
        VIV_AGE_CASE(7)
        VIV_AGE_CASE(8)
    default:
        __builtin_unreachable();
    }
}

/* Gives the cells with a neighbour in `block`, which is their 3x3 blocks in reading order. */
VIV_FN viv_word viv_any_neighbour(viv_neighbourhood neighbourhood, const viv_word block[9]) {
    viv_word any = block[1] | block[3] | block[5] | block[7];
    if (neighbourhood != VIV_VON_NEUMANN) {
        any |= block[0] | block[8];
    }
    return neighbourhood == VIV_MOORE ? any | block[2] | block[6] : any;
}

/* Under History, a cell in state 6 is never born, and live cells beside it die. */
VIV_FN viv_word viv_obey_boundary(viv_word before, viv_word cells, viv_word boundary,
                                  viv_word beside) {
    return cells & ~(boundary | (before & beside));
}

#endif

/* The gates of word_gates.h, on runs of the CPU's words. Ageing looks at no neighbours, so the
 * words may hold their cells in any order. */
#ifndef VIV_ENGINE_PLANES_GATES_H
#define VIV_ENGINE_PLANES_GATES_H

#include <vivace/kernel/word_cpu.h>

#include <vivace/kernel/circuit.h>

#include "engine/planes/encoding.h"
#include "engine/planes/word_gates.h"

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
        viv_ageing ageing = viv_start_ageing(before[i], cells[i], was_occupied);
#pragma GCC unroll 8
        for (int bit = 0; bit < counters; bit++) {
            /* A counter of one bit starts at 0. */
            ageing = viv_age_bit(ageing, counter[bit][i], counters > 1 ? first[bit] : VIV_SPLAT(0));
            counter[bit][i] = ageing.next_bit;
        }
        occupied[i] = viv_still_occupied(ageing, was_occupied);
        cells[i] = ageing.next_active;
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

#endif

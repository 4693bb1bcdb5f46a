/* A raster's loops, compiled for each instruction set.
 *
 * A vector is a run of consecutive words, which may span several rows: the margins are dead, so
 * nothing carries from one row's end into the next. Loops run on to a whole vector, into rows or
 * padding that are dead too. */
#include "search/reaction/raster.h"

#include <vivace/kernel/word_lanes.h>

enum {
    TERMS_BETWEEN_TESTS = 4
};

VIV_FN viv_word load_shifted(viv_shifted_bits term, size_t at) {
    return viv_load(term.words + at) >> term.shift | viv_load(term.words + at + 1)
                                                         << 1 << (63 - term.shift);
}

VIV_FN viv_sum sum_at(const uint64_t *ones, const uint64_t *twos, size_t at) {
    return (viv_sum){viv_load(ones + at), viv_load(twos + at)};
}

VIV_FN viv_word look_up_count(const viv_count_tables *tables, viv_total total, viv_word cell) {
    viv_word base = viv_lookup3(tables->base, cell, total.twos, total.ones);
    viv_word from_four = viv_lookup3(tables->from_four, cell, total.twos, total.ones);
    viv_word from_eight = (~cell & VIV_SPLAT(tables->from_eight & 1)) |
                          (total.ones & VIV_SPLAT(tables->from_eight >> 1 & 1));
    return base ^ ((total.four_a ^ total.four_b) & from_four) ^
           (total.four_a & total.four_b & from_eight);
}

static void step(uint64_t *next, const uint64_t *cells, size_t count, size_t stride, uint64_t *sums,
                 const viv_count_tables *rule) {
    size_t summed = count + 2 * stride + VIV_LANES - 1;
    uint64_t *ones = sums;
    uint64_t *twos = sums + summed + VIV_LANES;
    for (size_t i = 0; i < summed; i += VIV_LANES) {
        const uint64_t *from = cells - stride + i;
        viv_word middle = viv_load(from);
        viv_sum sum = viv_add3(middle << 1 | viv_load(from - 1) >> 63, middle,
                               middle >> 1 | viv_load(from + 1) << 63);
        viv_store(ones + i, sum.ones);
        viv_store(twos + i, sum.twos);
    }
    for (size_t i = 0; i < count; i += VIV_LANES) {
        viv_sum above = sum_at(ones, twos, i);
        viv_sum own = sum_at(ones, twos, i + stride);
        viv_sum below = sum_at(ones, twos, i + 2 * stride);
        viv_store(next + i,
                  rule == NULL
                      ? viv_life_next(viv_life_pair(above, own), below, viv_load(cells + i))
                      : look_up_count(rule, viv_add_block(viv_add_pair(above, own), below),
                                      viv_load(cells + i)));
    }
}

static void unite(uint64_t *result, size_t count, const viv_shifted_bits *terms,
                  size_t term_count) {
    for (size_t i = 0; i < count; i += VIV_LANES) {
        viv_word any = VIV_SPLAT(0);
        for (size_t k = 0; k < term_count; k++) {
            any |= load_shifted(terms[k], i);
        }
        viv_store(result + i, any);
    }
}

static bool match(uint64_t *result, size_t count, const viv_shifted_bits *terms, size_t live,
                  size_t term_count) {
    viv_word found = VIV_SPLAT(0);
    for (size_t i = 0; i < count; i += VIV_LANES) {
        viv_word all = VIV_SPLAT(1);
        for (size_t k = 0; k < term_count; k++) {
            all &= k < live ? load_shifted(terms[k], i) : ~load_shifted(terms[k], i);
            if (k % TERMS_BETWEEN_TESTS == TERMS_BETWEEN_TESTS - 1 && !viv_any(all, UINT64_MAX)) {
                break;
            }
        }
        viv_store(result + i, all);
        found |= all;
    }
    return viv_any(found, UINT64_MAX);
}

const viv_raster_kernel VIV_FOR_THIS_CPU(viv_raster_kernel) = {step, unite, match};

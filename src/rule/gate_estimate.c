/* A circuit is about a totalistic rule and its exceptions, so their number foretells its size. */
#include "rule/gate_estimate.h"

#include "base/number.h"

#include <math.h>

enum {
    TOTALISTIC_GATES = 21,
    GATES_A_ROOT_EXCEPTION = 3
};

/* Gives the bits of a block that ever change the result. */
static unsigned cells_that_matter(const viv_truth *truth) {
    unsigned cells = 0;
    for (unsigned cell = 1; cell < VIV_BLOCKS; cell *= 2) {
        for (unsigned block = 0; block < VIV_BLOCKS && (cells & cell) == 0; block++) {
            cells |= viv_truth_at(truth, block) != viv_truth_at(truth, block ^ cell) ? cell : 0;
        }
    }
    return cells;
}

int viv_estimate_gates(const viv_truth *truth) {
    const unsigned cells = cells_that_matter(truth);
    int blocks[2 * VIV_BLOCK_CELLS][2] = {{0}}; /* by the centre and its count, and by result */
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        uint64_t kind =
            viv_count_bits(block) + (block & VIV_BLOCK_CENTRE ? VIV_BLOCK_CELLS - 1 : 0);
        blocks[kind][viv_truth_at(truth, block)] += (block & ~cells) == 0;
    }
    int64_t exceptions = 0;
    for (int kind = 0; kind < 2 * VIV_BLOCK_CELLS; kind++) {
        exceptions += viv_min(blocks[kind][0], blocks[kind][1]);
    }
    return TOTALISTIC_GATES + (int)(GATES_A_ROOT_EXCEPTION * sqrt((double)exceptions));
}

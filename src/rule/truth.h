/* A truth table gives a cell's next state for each of the 512 blocks of 3x3 cells around it.
 *
 *     0 1 2      These are the bits of a block's number.
 *     3 4 5
 *     6 7 8 */
#ifndef VIV_RULE_TRUTH_H
#define VIV_RULE_TRUTH_H

#include <vivace/symmetry.h>

#include <string.h>

enum {
    VIV_BLOCK_CELLS = 9,
    VIV_BLOCKS = 1 << VIV_BLOCK_CELLS,
    VIV_FULL_BLOCK = VIV_BLOCKS - 1,
    VIV_BLOCK_CENTRE = 1 << 4,
    VIV_TRUTH_WORDS = VIV_BLOCKS / 64
};

typedef struct viv_truth {
    uint64_t words[VIV_TRUTH_WORDS];
} viv_truth;

static inline bool viv_truth_at(const viv_truth *truth, unsigned block) {
    return (truth->words[block / 64] >> block % 64 & 1) != 0;
}

static inline void viv_truth_set(viv_truth *truth, unsigned block, bool alive) {
    uint64_t bit = UINT64_C(1) << block % 64;
    truth->words[block / 64] = (truth->words[block / 64] & ~bit) | (alive ? bit : 0);
}

static inline bool viv_truth_equal(const viv_truth *a, const viv_truth *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

unsigned viv_block_transformed(unsigned block, viv_symmetry symmetry);
/* Gives the table under which a turned or flipped pattern does what the original did. */
viv_truth viv_truth_transformed(const viv_truth *truth, viv_symmetry symmetry);
/* Gives a bit for each viv_symmetry that leaves the table as it is. */
unsigned viv_truth_symmetries(const viv_truth *truth);

#endif

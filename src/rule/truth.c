#include "rule/truth.h"

unsigned viv_block_transformed(unsigned block, viv_symmetry symmetry) {
    if (symmetry & VIV_SWAP_XY) {
        block = (block & 0421) | (block & 0042) << 2 | (block & 0210) >> 2 | (block & 0004) << 4 |
                (block & 0100) >> 4;
    }
    if (symmetry & VIV_FLIP_X) {
        block = (block & 0222) | (block & 0111) << 2 | (block & 0444) >> 2;
    }
    if (symmetry & VIV_FLIP_Y) {
        block = (block & 0070) | (block & 0007) << 6 | (block & 0700) >> 6;
    }
    return block;
}

viv_truth viv_truth_transformed(const viv_truth *truth, viv_symmetry symmetry) {
    viv_truth transformed = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned image = viv_block_transformed(block, symmetry);
        transformed.words[image / 64] |= (uint64_t)viv_truth_at(truth, block) << image % 64;
    }
    return transformed;
}

unsigned viv_truth_symmetries(const viv_truth *truth) {
    unsigned symmetries = 1U << VIV_IDENTITY;
    for (viv_symmetry symmetry = VIV_FLIP_X; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        viv_truth transformed = viv_truth_transformed(truth, symmetry);
        symmetries |= (unsigned)viv_truth_equal(&transformed, truth) << symmetry;
    }
    return symmetries;
}

#include "rule/table/builder.h"

#include "base/error.h"

viv_status viv_rule_tree_add(viv_rule_tree_builder *builder, uint32_t level,
                             const uint32_t *entries, uint32_t *offset, viv_error *error) {
    const size_t words = 1 + (builder->states + 1) / 2;
    const size_t bytes = builder->states * sizeof *entries;
    uint64_t key[1 + VIV_MOST_STATES / 2];
    key[0] = level;
    key[words - 1] = 0;
    memcpy(key + 1, entries, bytes);
    if (builder->entries.count == 0) {
        builder->offsets = viv_table_of(words, sizeof *offset, NULL);
    }
    if (viv_table_find(&builder->offsets, key, words, offset, sizeof *offset)) {
        return VIV_OK;
    }
    if (builder->entries.count + builder->states > VIV_MOST_TREE_ENTRIES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "the rule's tree has more than %d entries",
                        VIV_MOST_TREE_ENTRIES);
    }
    VIV_TRY(VIV_RESERVE(&builder->entries, builder->states, error));
    *offset = (uint32_t)builder->entries.count;
    memcpy(builder->entries.at + *offset, entries, bytes);
    builder->entries.count += builder->states;
    return viv_table_add(&builder->offsets, key, words, offset, error);
}

void viv_rule_tree_builder_free(viv_rule_tree_builder *builder) {
    VIV_FREE_LIST(&builder->entries);
    viv_table_free(&builder->offsets);
}

uint32_t viv_move_block_cell(uint32_t cell, viv_symmetry symmetry) {
    uint32_t x = symmetry & VIV_SWAP_XY ? cell / 3 : cell % 3;
    uint32_t y = symmetry & VIV_SWAP_XY ? cell % 3 : cell / 3;
    return 3 * (symmetry & VIV_FLIP_Y ? 2 - y : y) + (symmetry & VIV_FLIP_X ? 2 - x : x);
}

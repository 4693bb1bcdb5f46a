#include "pattern/rewrite.h"

void viv_rewrite_start(viv_rewrite *rewrite, size_t key_words, const viv_limits *limits,
                       viv_error *error) {
    viv_builder_start(&rewrite->builder, 0, 0, limits);
    rewrite->made = viv_table_of(key_words, sizeof(viv_node *), &rewrite->builder.account);
    rewrite->error = error;
}

bool viv_rewrite_find(const viv_rewrite *rewrite, const uint64_t *key, viv_node **node) {
    viv_node *const *found = viv_table_lookup(&rewrite->made, key, rewrite->made.key_words);
    *node = found != NULL ? viv_node_retain(*found) : NULL;
    return found != NULL;
}

viv_status viv_rewrite_finish_node(viv_rewrite *rewrite, const uint64_t *key, viv_node **node) {
    uint64_t bytes = viv_node_bytes((*node)->level);
    *node = viv_node_finish(*node);
    /* Freeing an empty node gives its bytes back to the shared budget, but not to the account. */
    rewrite->builder.account.used -= *node == NULL ? bytes : 0;
    return viv_table_add(&rewrite->made, key, rewrite->made.key_words, node, rewrite->error);
}

viv_status viv_rewrite_end(viv_rewrite *rewrite, viv_status status, viv_tree tree,
                           const viv_header *header, viv_pattern **pattern) {
    viv_table_free(&rewrite->made);
    if (status != VIV_OK) {
        viv_node_release(tree.root);
        return status;
    }
    return viv_pattern_from_tree(pattern, tree, header, rewrite->error);
}

viv_status viv_rewrite_end_planes(viv_rewrite *rewrite, viv_status status,
                                  const viv_tree planes[VIV_MOST_PLANES], const viv_pattern *source,
                                  const viv_header *header, viv_pattern **pattern) {
    viv_table_free(&rewrite->made);
    if (status != VIV_OK) {
        viv_planes_release(planes);
        return status;
    }
    return viv_pattern_from_planes(pattern, planes, viv_pattern_top_state(source), header,
                                   rewrite->error);
}

/* Making a tree node by node from other trees, so that what they share is worked out only once. */
#ifndef VIV_PATTERN_REWRITE_H
#define VIV_PATTERN_REWRITE_H

#include "base/table.h"
#include "pattern/builder.h"

typedef struct viv_rewrite {
    viv_builder builder;
    viv_table made; /* from a key to the node that was made for it, which its parents keep alive */
    viv_error *error;
} viv_rewrite;

void viv_rewrite_start(viv_rewrite *rewrite, size_t key_words, const viv_limits *limits,
                       viv_error *error);
/* Gives a new reference to the node that was made for the key, if there is one. */
bool viv_rewrite_find(const viv_rewrite *rewrite, const uint64_t *key, viv_node **node);
/* Finishes a node from the builder, and remembers it for the key. An empty node becomes NULL. */
viv_status viv_rewrite_finish_node(viv_rewrite *rewrite, const uint64_t *key, viv_node **node);
/* Makes a pattern of the tree if `status` is VIV_OK, and else releases the tree. */
viv_status viv_rewrite_end(viv_rewrite *rewrite, viv_status status, viv_tree tree,
                           const viv_header *header, viv_pattern **pattern);
/* Does the same for all planes of a pattern that has no states but those of `source`. */
viv_status viv_rewrite_end_planes(viv_rewrite *rewrite, viv_status status,
                                  const viv_tree planes[VIV_MOST_PLANES], const viv_pattern *source,
                                  const viv_header *header, viv_pattern **pattern);

#endif

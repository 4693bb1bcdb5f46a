/* The inside of a pattern: a quadtree whose leaves are 64x64 tiles of bits.
 *
 * A node of level n is 2^n cells square. NULL is an empty node of any level, and no other node is
 * empty. Finished nodes never change, and may have many parents. The root's corner can lie
 * anywhere, so moving a pattern copies nothing. A root may be 2^64 cells square and its corner far
 * outside the plane; sums of offsets wrap modulo 2^64, and come out right at any live cell. */
#ifndef VIV_PATTERN_TREE_H
#define VIV_PATTERN_TREE_H

#include <vivace/pattern.h>

#include "base/number.h"

#include <stdatomic.h>

enum {
    VIV_TILE_LEVEL = 6,
    VIV_TILE_SIDE = 1 << VIV_TILE_LEVEL,
    VIV_TOP_LEVEL = 64,
    VIV_MOST_PLANES = 9 /* see states.h */
};

typedef struct viv_node {
    viv_u128 population;
    uint64_t left, top, right, bottom; /* the outermost live cells, from the node's corner */
    atomic_size_t references;
    viv_budget *budget; /* gets the node's bytes back when it is freed; may be NULL */
    int level;
    uint32_t tiles; /* each copy of a shared one counts; stops at UINT32_MAX */
} viv_node;

/* Bit i of rows[y] is column i. */
typedef struct viv_leaf {
    viv_node node;
    uint64_t rows[VIV_TILE_SIDE];
} viv_leaf;

/* The children are north-west, north-east, south-west and south-east. So bit 0 of a child's index
 * means east, and bit 1 south. */
typedef struct viv_branch {
    viv_node node;
    viv_node *children[4];
} viv_branch;

/* Gives the bytes that a node takes, with malloc's header. */
static inline size_t viv_node_bytes(int level) {
    return 16 + (level == VIV_TILE_LEVEL ? sizeof(viv_leaf) : sizeof(viv_branch));
}

/* Makes a blank, unfinished node with one reference. Gives NULL if memory runs out. */
viv_node *viv_node_new(int level);
/* Fills in the population and bounds from the rows or the finished children. Returns the node, or
 * releases it and returns NULL if it is empty. */
viv_node *viv_node_finish(viv_node *node);
viv_node *viv_node_retain(viv_node *node);
void viv_node_release(viv_node *node);

/* A node with the position of its corner. */
typedef struct viv_tree {
    viv_node *root;
    uint64_t x, y;
} viv_tree;

viv_tree viv_tree_child(viv_tree tree, int quadrant);
viv_rect viv_tree_bounds(viv_tree tree);

/* These take the bit planes of one pattern. The first counts up to the last that has a cell, but at
 * least one. */
int viv_planes_in_use(const viv_tree planes[VIV_MOST_PLANES]);
viv_rect viv_planes_extent(const viv_tree planes[VIV_MOST_PLANES]);
void viv_planes_move(viv_tree planes[VIV_MOST_PLANES], int64_t dx, int64_t dy);
void viv_planes_release(const viv_tree planes[VIV_MOST_PLANES]);

/* Gives the live cells. The other VIV_MOST_PLANES - 1 planes follow them, and may be empty. */
const viv_tree *viv_pattern_tree(const viv_pattern *pattern);

/* A node, which may be NULL, with its true corner. */
typedef struct viv_placed_node {
    viv_node *node;
    viv_i128 x, y;
    int level;
} viv_placed_node;

viv_placed_node viv_tree_root(viv_tree tree);
viv_placed_node viv_pattern_root(const viv_pattern *pattern);
/* Gives the leftmost cell of the top row. The pattern must not be empty. */
viv_point viv_pattern_first_cell(const viv_pattern *pattern);
/* True if, among the first few thousand nodes, one comes twice or most tiles are copies. */
bool viv_pattern_repeats(const viv_pattern *pattern);
/* Takes over the tree's reference, even on failure. Checks the header, and that the cells lie in
 * its grid. The caller has made sure that they lie on the plane. */
viv_status viv_pattern_from_tree(viv_pattern **pattern, viv_tree tree, const viv_header *header,
                                 viv_error *error);

/* This is the same for all planes. No cell's state is above `top_state`. */
viv_status viv_pattern_from_planes(viv_pattern **pattern, const viv_tree planes[VIV_MOST_PLANES],
                                   unsigned top_state, const viv_header *header, viv_error *error);
/* No cell's state is above this, though none need reach it. */
unsigned viv_pattern_top_state(const viv_pattern *pattern);
viv_status viv_check_top_state(unsigned top_state, viv_rule rule, viv_error *error);

/* The tiles with live cells in 64 rows of a pattern, from left to right. */
typedef struct viv_band_tile {
    int64_t x;
    const viv_leaf *leaf;
} viv_band_tile;

typedef struct viv_band {
    int64_t y;
    const viv_band_tile *tiles;
    size_t count;
} viv_band;

typedef viv_status viv_band_visitor(void *context, const viv_band *band, viv_error *error);

/* Visits the bands that have live cells, from the top, until one fails. */
viv_status viv_pattern_each_band(const viv_pattern *pattern, const viv_limits *limits,
                                 viv_band_visitor *visit, void *context, viv_error *error);

#endif

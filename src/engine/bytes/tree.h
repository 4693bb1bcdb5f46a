/* HashLife's cells. The root's middle never moves, so equal squares stay aligned. */
#ifndef VIV_ENGINE_BYTES_TREE_H
#define VIV_ENGINE_BYTES_TREE_H

#include "base/table.h"
#include "engine/bytes/leaves.h"
#include "engine/bytes/nodes.h"

enum {
    VIV_LOWEST_ROOT_LEVEL = VIV_TILE_LEVEL + 1,
    /* Each level of a descent holds up to 13 squares, their results and itself. */
    VIV_MOST_HELD = 1 + 27 * (VIV_TOP_LEVEL + 3)
};

/* The margins around a pattern reach past 64 bits. */
typedef struct viv_state_square {
    viv_i128 x, y;
    viv_node_id id;
    int level;
} viv_state_square;

typedef struct viv_state_tree {
    viv_leaf_form form;
    viv_nodes nodes;
    viv_limits limits;
    viv_rule_code *code;
    uint64_t soft_limit; /* above this many bytes, garbage is collected before the arrays grow */
    int64_t middle_x, middle_y;
    bool is_placed; /* the middle has been chosen */
    int level;
    /* The first is the root. The others are what the descent under way has found so far. */
    viv_node_id held[VIV_MOST_HELD];
    size_t held_count;

    viv_account summary_account;
    viv_table summaries;

    uint64_t work, last_work; /* a descent stops at `last_work` */
    uint64_t increment;       /* the generations of the next descent */
    struct {
        uint64_t generations; /* 0 if none is under way */
        uint64_t first_work, short_work;
    } descent;
} viv_state_tree;

/* Gives the square that has the tree's middle. */
viv_state_square viv_tree_square(const viv_state_tree *tree, viv_node_id id, int level);
static inline viv_state_square viv_root_square(const viv_state_tree *tree) {
    return viv_tree_square(tree, tree->held[0], tree->level);
}
viv_state_square viv_tree_quadrant(const viv_state_tree *tree, viv_state_square square,
                                   int quadrant);
/* Gives the part of a rectangle that a square covers, which may be empty. */
viv_rect viv_square_part(viv_state_square square, viv_rect rect);

/* These keep a square's middle, and need room for nodes. The first doubles its side, and the second
 * halves it as long as it loses no cell. */
viv_state_square viv_tree_widen(viv_state_tree *tree, viv_state_square square);
viv_state_square viv_tree_trim(viv_state_tree *tree, viv_state_square square);
/* This also ends any descent. */
void viv_tree_set_root(viv_state_tree *tree, viv_state_square root);

/* Makes room for nodes without changing ids. */
viv_status viv_tree_grow(viv_state_tree *tree, viv_error *error);
/* Makes room, and may change the ids of all nodes. */
viv_status viv_tree_make_room(viv_state_tree *tree, viv_error *error);
void viv_tree_collect(viv_state_tree *tree, bool with_results);

typedef uint8_t viv_tile_cells[VIV_TILE_SIDE * VIV_TILE_SIDE];

/* These convert a node of VIV_TILE_LEVEL. The states that the first gives use `cells`. */
viv_states viv_tree_read_tile(const viv_state_tree *tree, viv_state_square tile,
                              viv_tile_cells cells);
viv_status viv_tree_add_tile(viv_state_tree *tree, const viv_tile_cells cells, viv_node_id *id,
                             viv_error *error);
viv_status viv_tree_add_branch(viv_state_tree *tree, viv_node_key key, viv_node_id *id,
                               viv_error *error);

/* These are in tree_cells.c. Loading replaces the cells, and keeps what has been learned. */
viv_status viv_tree_read(void *engine, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_tree_blit(void *engine, const viv_states *states, viv_rect part, viv_blit_mode mode,
                         viv_error *error);
viv_status viv_tree_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_tree_save(void *engine, const viv_rect *area, const viv_header *header,
                         viv_pattern **pattern, viv_error *error);

/* These are in summary.c. The first fails if a cell that is not in state 0 is off the plane. */
viv_status viv_tree_check_on_plane(viv_state_tree *tree, viv_state_square square, viv_error *error);
viv_status viv_tree_measure(void *engine, viv_measure *measure, viv_error *error);
viv_status viv_tree_shade(void *engine, viv_shading *shading, viv_error *error);

/* This is in advance.c. It gives the middle half of a branch after 1 to a quarter of its side in
 * generations. If it runs out of work or room, it adds to `held` and gives VIV_NO_NODE. Another
 * call then finds all that was finished, and goes on from there. */
viv_node_id viv_tree_advance(viv_state_tree *tree, viv_node_id id, int level, uint64_t generations);

#endif

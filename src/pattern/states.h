/* A pattern keeps its states as bit planes, each a two-state pattern of its own.
 *
 * Plane 0 is the live cells, and is the pattern's own tree. A cell's code has a bit from each. It
 * is the state under a rule with marks, and else 2 state - 1. So states 0 and 1 need only plane 0.
 */
#ifndef VIV_PATTERN_STATES_H
#define VIV_PATTERN_STATES_H

#include <vivace/states.h>

#include "pattern/builder.h"

static inline unsigned viv_code_of_state(unsigned state, bool has_marks) {
    return has_marks || state == 0 ? state : 2 * state - 1;
}

static inline uint8_t viv_state_of_code(unsigned code, bool has_marks) {
    return (uint8_t)(has_marks ? code : (code + 1) / 2);
}

static inline bool viv_state_is_live(unsigned state, bool has_marks) {
    return has_marks ? state % 2 == 1 : state != 0;
}

/* Counts the planes that a rule's states need. */
int viv_count_planes(viv_rule rule);

/* Makes a two-state pattern, on the plane, of the cells that are not in state 0. */
viv_status viv_pattern_occupied(viv_pattern **occupied, const viv_pattern *pattern,
                                const viv_limits *limits, viv_error *error);
/* The first gives the cells that have the code, which must not be 0, and none after a failure. The
 * second tells whether there are any. */
viv_status viv_cells_with_code(viv_tree *found, const viv_pattern *pattern, unsigned code,
                               const viv_limits *limits, viv_error *error);
viv_status viv_pattern_has_code(bool *found, const viv_pattern *pattern, unsigned code,
                                const viv_limits *limits, viv_error *error);

/* Counts the leaves of the plane that has the most, and a shared leaf once for each place. */
static inline double viv_most_tiles_in_a_plane(const viv_pattern *pattern) {
    double tiles = 0;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        const viv_node *root = viv_pattern_tree(pattern)[plane].root;
        tiles = root != NULL && root->tiles > tiles ? root->tiles : tiles;
    }
    return tiles;
}

/* Gives the address of a cell inside the area. */
static inline uint8_t *viv_state_at(const viv_states *states, int64_t x, int64_t y) {
    return states->cells + (size_t)(y - states->area.y) * states->stride +
           (size_t)(x - states->area.x);
}

void viv_states_clear(viv_states *states);
/* Combines the cells of `part`, which lies in both areas, as viv_universe_blit_states does. */
void viv_states_blit(viv_states *target, const viv_states *source, viv_rect part,
                     viv_blit_mode mode);
viv_status viv_check_states_layout(const viv_states *states, viv_error *error);
/* This also checks that the rule has each state. */
viv_status viv_check_states(const viv_states *states, viv_rule rule, viv_error *error);

/* These move one plane of `part`, which lies in both areas. The first sets the bitmap's cells. The
 * second adds to the states, which must start at 0 and get each plane once. */
void viv_plane_from_states(viv_bitmap *bits, const viv_states *states, viv_rect part, int plane,
                           bool has_marks);
void viv_states_add_plane(viv_states *states, const viv_bitmap *bits, viv_rect part, int plane,
                          bool has_marks);

/* This is viv_builder for cells with states. Each cell may be added once. It must stay where it was
 * started, since its planes share one account. */
typedef struct viv_states_builder {
    viv_builder planes[VIV_MOST_PLANES];
    viv_rule rule;
    unsigned top_state;
} viv_states_builder;

void viv_states_builder_start(viv_states_builder *builder, int64_t x, int64_t y, viv_rule rule,
                              const viv_limits *limits);
void viv_states_builder_discard(viv_states_builder *builder);
/* The rule must have the states. */
viv_status viv_states_builder_add_run(viv_states_builder *builder, int64_t x, int64_t y,
                                      int64_t length, unsigned state, viv_error *error);
viv_status viv_states_builder_add(viv_states_builder *builder, const viv_states *states,
                                  viv_error *error);
/* Leaves the builder empty, even on failure. */
viv_status viv_states_builder_finish(viv_states_builder *builder, const viv_header *header,
                                     viv_pattern **pattern, viv_error *error);

#endif

/* Cells with more than two states, as a byte each.
 *
 * The calls that take a bitmap, a population or bounds see only the live cells. Under a History or
 * Super rule those are the cells in odd states, and under any other rule all that are not in state
 * 0. A bitmap draws state 1. Every call here works under a two-state rule too. */
#ifndef VIVACE_STATES_H
#define VIVACE_STATES_H

#include <vivace/universe.h>

/* cells[row * stride + column] is the state of (area.x + column, area.y + row). You may fill the
 * struct with memory of your own. */
typedef struct viv_states {
    viv_rect area;
    size_t stride;
    uint8_t *cells;
} viv_states;

/* Allocates cells in state 0. */
VIV_API viv_status viv_states_new(viv_states *states, viv_rect area, viv_error *error);
VIV_API void viv_states_free(viv_states *states);

/* Fails if a cell has a state that the header's rule lacks, or lies outside its grid. */
VIV_API viv_status viv_pattern_from_states(viv_pattern **pattern, const viv_states *states,
                                           const viv_header *header, viv_error *error);
/* Fills `states` with the cells under it. */
VIV_API void viv_pattern_read_states(const viv_pattern *pattern, viv_states *states);
/* The bounding box of the cells that are not in state 0, so with any marks. */
VIV_API viv_rect viv_pattern_extent(const viv_pattern *pattern);
/* True if a cell is in a state above 1. */
VIV_API bool viv_pattern_has_states(const viv_pattern *pattern);
/* Boundary cells are the marks in state 6. They kill their neighbours, and no other mark changes
 * which cells live. */
VIV_API viv_status viv_pattern_has_boundary(bool *has_boundary, const viv_pattern *pattern,
                                            const viv_limits *limits, viv_error *error);

/* Fills `states` with the cells under it. Cells outside the grid are in state 0. */
VIV_API viv_status viv_universe_read_states(viv_universe *universe, viv_states *states,
                                            viv_error *error);
/* Edits the cells under `states`. VIV_BLIT_OR writes those that are not 0 in it, and VIV_BLIT_CLEAR
 * sets those to 0. Nothing changes if one has a state that the rule lacks. */
VIV_API viv_status viv_universe_blit_states(viv_universe *universe, const viv_states *states,
                                            viv_blit_mode mode, viv_error *error);

#endif

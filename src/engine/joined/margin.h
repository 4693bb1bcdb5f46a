/* A margin holds copies of the cells across a grid's edges, so that an engine which knows nothing
 * of those edges can step the grid.
 *
 * The margin's own cells go wrong from the outside in, by one cell a generation. So a margin that
 * is n deep is good for n generations. A flipped or turned copy only keeps up with its original if
 * the rule has that symmetry. If not, the margin is one cell deep. */
#ifndef VIV_ENGINE_JOINED_MARGIN_H
#define VIV_ENGINE_JOINED_MARGIN_H

#include "engine/engine.h"

/* Here (0, 0) is the grid's top-left cell. */
typedef struct viv_margin {
    viv_backend inner; /* holds the grid and the margin */
    viv_grid grid;
    viv_rule rule;
    bool on_plane;    /* the inner engine knows no other grid */
    viv_point corner; /* where the grid lies in the inner engine */
    int64_t depth;
    /* The margin reaches this far. That is 0 where an inner torus joins the edges by itself. On the
     * plane it is twice the depth, since no wall stops the cells there. */
    int64_t reach_x, reach_y;
    bool is_empty;   /* it is known to hold no live cell */
    bool copied_any; /* the last refill found live cells */
    double cells_moved;
} viv_margin;

/* Plans the margin, and gives the grid for the inner engine, which is still to be opened. */
viv_grid viv_margin_plan(viv_margin *margin, const viv_engine_table *inner,
                         const viv_engine_setup *setup);

/* Makes the margin right, and gives the generations for which it is good. The grid's own cells
 * never change, so after a failure it can be tried again. */
viv_status viv_margin_refill(viv_margin *margin, uint64_t *generations, viv_error *error);
viv_status viv_margin_clear(viv_margin *margin, viv_error *error);

/* These are the inner engine's calls of the same name, in the grid's coordinates. */
viv_status viv_margin_read(const viv_margin *margin, const viv_bitmap *bitmap, viv_rect part,
                           viv_error *error);
viv_status viv_margin_blit(const viv_margin *margin, const viv_bitmap *bitmap, viv_rect part,
                           viv_blit_mode mode, viv_error *error);
viv_status viv_margin_read_states(const viv_margin *margin, const viv_states *states, viv_rect part,
                                  viv_error *error);
viv_status viv_margin_blit_states(const viv_margin *margin, const viv_states *states, viv_rect part,
                                  viv_blit_mode mode, viv_error *error);
viv_status viv_margin_measure(const viv_margin *margin, viv_measure *measure, viv_error *error);

#endif

/* The universe that is being analysed, with the snapshots by which it can go back. */
#ifndef VIV_ANALYSIS_RUN_H
#define VIV_ANALYSIS_RUN_H

#include "analysis/analyser.h"
#include "rule/grid.h"

enum {
    VIV_CHECKPOINTS = 2
};

typedef struct viv_run {
    viv_analyser *analyser;
    viv_universe *universe;
    const viv_analysis_options *options;
    viv_grid grid;
    viv_pattern *start;
    viv_pattern *checkpoints[VIV_CHECKPOINTS]; /* the newest first; NULL until there are so many */
    double population;                         /* when it was last measured */
    double area;                               /* of the grid, as far as the cells then spread */
    double next_progress;
} viv_run;

/* Free the run even if this fails. That leaves the universe as it is. */
viv_status viv_run_start(viv_run *run, viv_analyser *analyser, viv_universe *universe,
                         const viv_analysis_options *options, viv_error *error);
void viv_run_free(viv_run *run);

static inline uint64_t viv_run_generation(const viv_run *run) {
    return viv_universe_generation(run->universe);
}

static inline uint64_t viv_run_age(const viv_run *run) {
    return viv_run_generation(run) - viv_generation_of(run->start);
}

/* The work of one generation, at the last population. */
double viv_run_work_a_generation(const viv_run *run);
/* Steps to a generation that is not past, and reports progress. Only a deadline stops it short. */
viv_status viv_run_step_to(viv_run *run, uint64_t generation, double deadline, viv_error *error);
/* Goes to any generation, from the latest that is not after it: the present one, a checkpoint, the
 * start, or `from`, which may be NULL. */
viv_status viv_run_go_to(viv_run *run, const viv_pattern *from, uint64_t generation,
                         viv_error *error);
viv_status viv_run_measure(viv_run *run, viv_measure *measure, viv_error *error);
viv_status viv_run_add_checkpoint(viv_run *run, viv_error *error);
/* Puts cells that are known to be those of that generation in place of the universe's. */
viv_status viv_run_jump_to(viv_run *run, const viv_cells *cells, uint64_t generation,
                           viv_error *error);

/* Whether the cells could meet or cross an edge of the grid in the next generation. */
static inline bool viv_touches_edges(viv_grid grid, viv_rect area) {
    return grid.kind != VIV_GRID_PLANE &&
           !viv_rect_contains(viv_rect_widened(viv_grid_area(grid), -1), area);
}

/* Gives the part of the motion that is along the grid's finite sides. */
static inline viv_motion viv_motion_across(viv_grid grid, viv_motion motion) {
    return (viv_motion){motion.period, viv_grid_has_width(grid) ? motion.dx : 0,
                        viv_grid_has_height(grid) ? motion.dy : 0};
}

/* Whether edges join without a twist, so that a pattern behaves the same wherever it lies. */
static inline bool viv_wraps_round(viv_grid grid) {
    return grid.kind == VIV_GRID_TORUS || grid.kind == VIV_GRID_SHIFTED_TORUS ||
           grid.kind == VIV_GRID_TUBE;
}

/* Gives the symmetry that puts the grid's shift, if it has one, on its top and bottom edges. */
static inline viv_symmetry viv_upright_symmetry(viv_grid grid) {
    return viv_grid_has_shift(grid) && grid.sideways ? VIV_SWAP_XY : VIV_IDENTITY;
}

/* Whether `later` is `earlier` after that motion, which wraps round if the grid does. */
viv_status viv_run_has_moved(const viv_run *run, const viv_pattern *earlier,
                             const viv_pattern *later, viv_motion motion, bool *has_moved,
                             viv_error *error);

#endif

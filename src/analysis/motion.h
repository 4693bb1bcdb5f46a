/* Running a list of cells on its own, on the plane. */
#ifndef VIV_ANALYSIS_MOTION_H
#define VIV_ANALYSIS_MOTION_H

#include <vivace/analysis.h>

#include "analysis/step.h"

/* What all the steps of one analysis share. For a rule without B0 the first two fields are enough.
 *
 * Under B0 the lists hold the cells that differ from the background. Where that alternates, the
 * same cells are the same state only after an even number of generations. So every list that is
 * passed around as time 0 is from a generation of one parity. */
typedef struct viv_analysis_setup {
    viv_rule rule; /* steps a list, and so never has B0 */
    viv_limits limits;
    bool alternates;
    bool starts_odd;      /* the parity of time 0, if it alternates */
    viv_rule second_rule; /* takes over from `rule` at odd times, if it alternates */
} viv_analysis_setup;

/* For any rule, where time 0 has the parity of that generation. */
viv_analysis_setup viv_setup_for(viv_rule rule, uint64_t generation, viv_limits limits);

/* Gives the rule that steps a list from that time to the next. */
static inline viv_rule viv_rule_at(const viv_analysis_setup *setup, int64_t time) {
    return setup->alternates && time % 2 != 0 ? setup->second_rule : setup->rule;
}

/* Gives the number that every period is a multiple of. */
static inline uint64_t viv_period_unit(const viv_analysis_setup *setup) {
    return setup->alternates ? 2 : 1;
}

static inline bool viv_moves(viv_motion motion) {
    return motion.dx != 0 || motion.dy != 0;
}

/* Steps through the motions that make up `whole` when they are repeated, the shortest first and
 * `whole` last. Start `part` at zero. False after the last. */
bool viv_next_divisor(const viv_analysis_setup *setup, viv_motion whole, viv_motion *part);

/* The period is 0 if the cells die, or are not back within `longest` generations. If `envelope` is
 * given, it gets every cell that lives in a period. */
viv_status viv_find_motion(const viv_analysis_setup *setup, const viv_cells *cells,
                           uint64_t longest, viv_motion *motion, viv_cells *envelope,
                           viv_error *error);

/* Appends what periodic cells were `ago` generations earlier, had they always been alone. */
viv_status viv_rewind(const viv_analysis_setup *setup, const viv_cells *cells, viv_motion motion,
                      uint64_t ago, viv_cells *earlier, viv_error *error);

/* The canonical apgcode of periodic cells, to be freed. It starts with "ov_" and has no cells if
 * the object is too large. It is the best under the rule's symmetries, of the phases that stand
 * for generation 0. */
viv_status viv_apgcode(const viv_analysis_setup *setup, const viv_cells *cells, viv_motion motion,
                       char **apgcode, viv_error *error);

#endif

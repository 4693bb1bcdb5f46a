/* Stepping a list of cells on the plane, which for a small object is quicker than an engine. */
#ifndef VIV_ANALYSIS_STEP_H
#define VIV_ANALYSIS_STEP_H

#include "pattern/cells.h"

/* Replaces what `cells` held. The rule must leave empty space empty; motion.h deals with B0. */
viv_status viv_cells_step(viv_cells *cells, const viv_cells *before, viv_rule rule,
                          viv_error *error);

#endif

/* Proving that cells on the plane have settled, and counting what they hold. */
#ifndef VIV_ANALYSIS_ASH_H
#define VIV_ANALYSIS_ASH_H

#include "analysis/motion.h"

/* Cells that are periodic on their own. */
typedef struct viv_body {
    viv_cells cells;
    viv_motion motion;
    viv_rect reach; /* of all its phases */
} viv_body;

/* Ships, and then all that stands still in clusters, none of which will ever affect another. */
typedef struct viv_ash {
    viv_body *bodies;
    size_t count, capacity, ships;
} viv_ash;

/* Fills `ash` and sets `settled` if it can prove that, with no period above `longest`. A ship is
 * looked for in each cluster at `scale` (see viv_each_cluster), so a failure at one scale may be a
 * success at another. */
viv_status viv_prove_settled(const viv_study *study, const viv_cells *cells, uint64_t longest,
                             int scale, viv_ash *ash, bool *settled, viv_error *error);
/* For cells whose motion and envelope are already known. */
viv_status viv_ash_of_cycle(const viv_study *study, const viv_cells *cells, viv_motion motion,
                            const viv_cells *envelope, viv_ash *ash, viv_error *error);
void viv_ash_free(viv_ash *ash);

/* False if they will never affect each other. It goes by their reach and motion, not their cells.
 */
bool viv_may_meet(const viv_body *a, const viv_body *b);

/* Of all the bodies together; the period is 0 if they drift apart, or if it passes 2^62. */
viv_motion viv_ash_motion(const viv_ash *ash);

/* What the cells were `ago` generations earlier, had they been settled then. */
viv_status viv_ash_rewind(const viv_study *study, const viv_ash *ash, uint64_t ago,
                          viv_cells *earlier, viv_error *error);

/* Fills in the analysis's census. It reorders the bodies, so it comes last. */
viv_status viv_take_census(const viv_study *study, viv_ash *ash, viv_analysis *analysis,
                           viv_error *error);

#endif

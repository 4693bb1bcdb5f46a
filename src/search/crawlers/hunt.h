/* The inside of a hunt, and the placements that its stages pass on.
 *
 * All phases share one clock and one frame, those of the pattern's generation 0. A placement that
 * several phases have in common is so run once, and only a find is moved into its phase's frame. */
#ifndef VIV_SEARCH_CRAWLERS_HUNT_H
#define VIV_SEARCH_CRAWLERS_HUNT_H

#include "search/crawlers/active.h"

typedef struct viv_placement {
    viv_piece piece; /* at generation 0 */
    uint32_t phases; /* a bit for each that it is a placement of */
    int32_t contact; /* the first generation that it changes */
} viv_placement;

typedef struct viv_placements {
    viv_placement *at;
    size_t count, capacity;
} viv_placements;

struct viv_hunt {
    viv_hunt_options options; /* with the defaults filled in, and no reagents */
    viv_active active;
    viv_variants variants;
    viv_placements firsts; /* of one reagent */
    /* A unit is a run of `firsts` or, with two reagents, one of them with every `slices`-th
     * placement of a group of variants. */
    size_t firsts_in_unit, variants_in_group, slices;
};

static inline size_t viv_hunt_groups(const viv_hunt *hunt) {
    return (hunt->variants.count - 1) / hunt->variants_in_group + 1;
}

/* The active pattern with `count` reagents, none of which has changed anything before its
 * contact. The last one's phases hold for all. */
typedef struct viv_scenario {
    const viv_hunt *hunt;
    viv_placement reagents[2];
    int count;
} viv_scenario;

static inline uint32_t viv_scenario_phases(const viv_scenario *scenario) {
    return scenario->count > 0 ? scenario->reagents[scenario->count - 1].phases
                               : UINT32_MAX >> (32 - scenario->hunt->active.phase_count);
}

/* The generation of its first phase. */
static inline int viv_scenario_start(const viv_scenario *scenario) {
    return __builtin_ctz(viv_scenario_phases(scenario));
}

/* Appends one of the reagents, run alone to a generation. */
viv_status viv_scenario_reagent(const viv_scenario *scenario, int index, int generation,
                                viv_cells *cells, viv_error *error);
/* Fills an empty list with everything, at the start. */
viv_status viv_scenario_cells(const viv_scenario *scenario, viv_cells *cells, viv_error *error);

#endif

/* Estimating, from a sample, how much of a torus or box the sparse engine would have to step.
 *
 * The sample is squares as large as a tile's window. A tile would be awake where such a square
 * differs from what it was a round ago. */
#ifndef VIV_ENGINE_AUTO_SURVEY_H
#define VIV_ENGINE_AUTO_SURVEY_H

#include <vivace/universe.h>

#include "rule/rule.h"

enum {
    VIV_SURVEY_BANDS = 8,
    VIV_SURVEY_ACROSS = 64 /* squares in a band */
};

typedef struct viv_survey {
    uint64_t hashes[VIV_SURVEY_BANDS][VIV_SURVEY_ACROSS];
    double changed, occupied; /* shares of the squares */
} viv_survey;

/* Gives the work of reading one sample from the dense engine. */
double viv_survey_work(const viv_compiled_rule *rule, viv_grid grid);
/* Reads the sample that `seed` picks, and compares it with the one that was read before. */
viv_status viv_survey_take(viv_survey *survey, viv_universe *universe, uint64_t seed,
                           viv_error *error);

#endif

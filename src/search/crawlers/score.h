/* What a find leaves behind, and what that is worth to a builder. docs/crawlers.md has the formula.
 */
#ifndef VIV_SEARCH_CRAWLERS_SCORE_H
#define VIV_SEARCH_CRAWLERS_SCORE_H

#include "search/crawlers/hunt.h"
#include "search/settle.h"

typedef struct viv_scorer {
    viv_settler *settler;
    viv_debris *debris; /* of the last find; it owns their names */
    size_t kinds, capacity;
} viv_scorer;

/* Fills in the debris and the score of a find that has its cycles. */
viv_status viv_score_find(viv_scorer *scorer, const viv_scenario *scenario,
                          const viv_bitmap *leftover, viv_find *find, viv_error *error);
void viv_scorer_free(viv_scorer *scorer);

/* A label if a known crawler has this period and displacement, or NULL. */
const char *viv_known_crawler(const viv_scenario *scenario, const viv_reaction *reaction);

#endif

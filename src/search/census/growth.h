/* Counting what a soup leaves if it does not settle: the parts that grow, and the ash around them.
 */
#ifndef VIV_SEARCH_CENSUS_GROWTH_H
#define VIV_SEARCH_CENSUS_GROWTH_H

#include "search/census/tally.h"

/* Adds them to the tally, as objects of soup number `index`. `is_linear` says that the soup's
 * population is known to rise steadily in the end. */
viv_status viv_count_growth(viv_tally *tally, const viv_pattern *soup, uint64_t index,
                            bool is_linear, const viv_worker_options *options, viv_error *error);

#endif

/* Catagolue's names for patterns that never repeat. docs/census.md has their definitions. */
#ifndef VIV_SEARCH_CENSUS_GROWTH_NAMES_H
#define VIV_SEARCH_CENSUS_GROWTH_NAMES_H

#include <vivace/universe.h>

enum {
    VIV_GROWTH_NAME_SIZE = 80
};

/* Gives "yl" and so on if the population rises by a sequence that repeats, and otherwise "". Long
 * periods are slow to rule out, so they are tried only if such growth is expected. */
viv_status viv_name_linear_growth(const viv_pattern *pattern, bool is_expected,
                                  const viv_universe_options *engine,
                                  char name[VIV_GROWTH_NAME_SIZE], viv_error *error);
/* Gives "zz_" and how fast the population rises, or "PATHOLOGICAL" if it does not. The pattern has
 * grown for `age` generations, which are some thousands. */
viv_status viv_name_other_growth(const viv_pattern *pattern, uint64_t age,
                                 const viv_universe_options *engine, const char **name,
                                 viv_error *error);

#endif

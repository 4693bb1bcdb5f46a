/* Finding every placement of a reagent that a reaction runs into. */
#ifndef VIV_SEARCH_CRAWLERS_CONTACTS_H
#define VIV_SEARCH_CRAWLERS_CONTACTS_H

#include "search/crawlers/hunt.h"
#include "search/crawlers/sheet.h"

/* Appends the placements of a group of variants that meet the scenario no sooner than its own
 * reagent does, in order of contact. The two sheets are room to work in. */
viv_status viv_find_contacts(const viv_scenario *scenario, size_t group, viv_sheet sheets[2],
                             viv_placements *placements, viv_error *error);

#endif

/* Counting what soups leave: objects, constellations, and the soups that do not settle. */
#ifndef VIV_SEARCH_CENSUS_TALLY_H
#define VIV_SEARCH_CENSUS_TALLY_H

#include <vivace/census.h>

#include "search/settle.h"
#include "search/settle_table.h"

/* Start it at zero, and feed it from one settler. */
typedef struct viv_tally {
    /* A row for each way in which something has lain, so several have the same code. They outlast a
     * restart, as a code is slow to work out. */
    viv_memo_table rows;
    viv_ash_row **counted; /* those with a count */
    size_t count, capacity;
    uint64_t soup; /* the index of the one being counted */
} viv_tally;

void viv_tally_free(viv_tally *tally);
void viv_tally_restart(viv_tally *tally);
/* Soups come in the order of their indices. */
viv_status viv_tally_add(viv_tally *tally, const viv_remains *remains, uint64_t index,
                         uint64_t seed, viv_error *error);
/* Visits a row for each kind and code, in their order. */
viv_status viv_tally_visit(viv_tally *tally, viv_ash_visitor *visit, void *context,
                           viv_error *error);

#endif

/* Counting what soups leave, and keeping the soups that may hold records. */
#ifndef VIV_SEARCH_CENSUS_TALLY_H
#define VIV_SEARCH_CENSUS_TALLY_H

#include <vivace/census.h>

#include "base/table.h"
#include "search/census/constellation.h"

/* The rows own their codes. */
typedef VIV_LIST(viv_ash_row) viv_ash_rows;

/* Appends the row, with a copy of its code. */
viv_status viv_ash_rows_add(viv_ash_rows *rows, viv_ash_row row, viv_error *error);
void viv_ash_rows_free(viv_ash_rows *rows);

enum {
    VIV_RECORD_KINDS = VIV_ASH_LARGE - VIV_ASH_METHUSELAH + 1
};

/* The highest values come first, and of equal ones the first soup. */
typedef struct viv_candidates {
    struct viv_candidate {
        uint64_t value, soup;
    } at[VIV_CENSUS_CANDIDATES + 1];
    size_t count;
} viv_candidates;

/* All of a tally's soups must come from one settler, as it knows forms by their numbers. */
typedef struct viv_tally {
    viv_rule rule;
    /* There is a row for each orientation and phase in which something was seen, so several rows
     * have the same code. They outlast a restart, since a code is slow to work out. */
    viv_ash_rows rows;
    VIV_LIST(struct viv_tallied_form {
        size_t row;          /* from 1; or 0 if the form has none */
        uint64_t population; /* in the phase of its apgcode */
    })
    forms;                    /* by their numbers */
    viv_table constellations; /* the indices of their rows, by the keys that tally.c makes */
    viv_ash_rows other_rows;
    viv_candidates candidates[VIV_RECORD_KINDS];
    uint64_t soup; /* the index of the soup that is being counted */
} viv_tally;

/* Gives the population in the phase that its apgcode shows. */
uint64_t viv_coded_population(const viv_form *form);

viv_tally viv_tally_new(viv_rule rule);
void viv_tally_free(viv_tally *tally);
/* Free a tally that has more rows than this, between units. */
uint64_t viv_tally_most_rows(const viv_limits *limits);
/* Sets every count to zero. */
void viv_tally_restart(viv_tally *tally);
/* Counts a soup that has settled. Soups may come in any order. */
viv_status viv_tally_add(viv_tally *tally, const viv_remains *remains, uint64_t index,
                         viv_error *error);
/* These three do the same piece by piece. `sample` is the first soup with the form, and the
 * population is the sum of viv_coded_population. */
viv_status viv_tally_add_form(viv_tally *tally, const viv_form *form, uint64_t count,
                              uint64_t sample, viv_error *error);
viv_status viv_tally_add_constellation(viv_tally *tally, const viv_constellation *found,
                                       uint64_t index, viv_error *error);
void viv_tally_offer_soup(viv_tally *tally, uint64_t lifespan, uint64_t population, uint64_t index);
/* Counts anything else. The code is copied. */
viv_status viv_tally_add_row(viv_tally *tally, viv_ash_row row, viv_error *error);
/* Offers a soup for a kind of record. viv_tally_add does this itself. */
void viv_tally_offer(viv_tally *tally, viv_ash_kind kind, uint64_t value, uint64_t index);
/* Visits a row for each kind and code, in their order. */
viv_status viv_tally_visit(const viv_tally *tally, bool with_records, viv_ash_visitor *visit,
                           void *context, viv_error *error);

#endif

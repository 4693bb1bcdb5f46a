/* A universe whose cells are checked against the cell-by-cell reference. */
#ifndef VIV_TESTS_CHECKED_H
#define VIV_TESTS_CHECKED_H

#include "support/support.h"

typedef struct checked {
    viv_universe *universe;
    viv_bitmap expected;
    viv_rule rule;
    viv_grid grid;
    viv_random random;
} checked;

/* It starts empty. The reference covers `area`, which spans each side that is not endless. */
checked checked_new(viv_rule rule, viv_grid grid, viv_rect area, viv_universe_options options);
/* It starts full of random cells. */
checked checked_soup(viv_rule rule, viv_grid grid, viv_universe_options options);
void checked_free(checked *both);
/* Blits random cells. */
void checked_edit(checked *both, viv_rect area, viv_blit_mode mode);
void checked_step(checked *both, uint64_t generations);
void checked_compare_area(checked *both, viv_rect area);
/* Compares all cells, a random part of them, the population and the bounds. */
void checked_compare(checked *both);

#endif

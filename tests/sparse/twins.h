/* The sparse engine and another, which get the same edits and steps. */
#ifndef VIV_TESTS_SPARSE_TWINS_H
#define VIV_TESTS_SPARSE_TWINS_H

#include "support/support.h"

typedef struct twins {
    viv_universe *sparse, *witness;
} twins;

/* Only the sparse engine gets the options. */
twins start_twins(viv_rule rule, viv_engine witness, viv_universe_options options);
void end_twins(twins both);

void edit_twins(twins both, const viv_bitmap *cells, viv_blit_mode mode);
void add_soup(twins both, viv_random *random, viv_rect area);
/* A built-in pattern with its corner at (x, y). Bits 0 and 1 of `turn` mirror x and y, and bit 2
 * swaps them. */
void add_object(twins both, const char *name, int64_t x, int64_t y, int turn);
void step_twins(twins both, uint64_t generations);

/* Generation, population, bounds and a snapshot, however far apart the cells lie. */
void assert_twins_agree(twins both);
void assert_twins_agree_on(twins both, viv_rect area);

#endif

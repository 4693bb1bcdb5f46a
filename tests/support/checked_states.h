/* A universe whose states are checked against the cell-by-cell reference. */
#ifndef VIV_TESTS_CHECKED_STATES_H
#define VIV_TESTS_CHECKED_STATES_H

#include "support/reference_states.h"
#include "support/support.h"

viv_rule rule_named(const char *text);
/* Half are in state 0, and a quarter in state 1. Under marks, few are in state 6. */
viv_states random_states(viv_random *random, viv_rect area, viv_rule rule);
/* Over `found`'s area. A failure prints `context` and the first wrong cell. */
void assert_states_equal(const viv_states *found, const viv_states *expected, const char *context);
/* The pattern must have no other cells. */
void assert_pattern_states(const viv_pattern *pattern, const viv_states *expected,
                           const char *context);

typedef struct checked_states {
    viv_universe *universe;
    viv_states expected;
    reference_rule rule;
    viv_grid grid;
    viv_random random;
} checked_states;

/* It starts empty. The reference covers `area`, which spans each side that is not endless. */
checked_states checked_states_new(reference_rule rule, viv_grid grid, viv_rect area,
                                  viv_universe_options options);
void checked_states_free(checked_states *both);
void checked_states_blit(checked_states *both, const viv_states *cells, viv_blit_mode mode);
/* These blit random states, and a random bitmap. */
void checked_states_edit(checked_states *both, viv_rect area, viv_blit_mode mode);
void checked_states_edit_bitmap(checked_states *both, viv_rect area, viv_blit_mode mode);
void checked_states_step(checked_states *both, uint64_t generations);
/* Compares all states, a random part of them, the live cells, the population and the bounds. */
void checked_states_compare(checked_states *both);
/* Compares a snapshot, and then starts again from it. */
void checked_states_reload(checked_states *both);
/* Does all of the above with a soup that fills the grid, or is `side` long where that is endless.
 * It steps `generations` in all. */
void check_states_on_grid(reference_rule rule, viv_grid grid, int64_t side, uint64_t generations,
                          viv_universe_options options);

#endif

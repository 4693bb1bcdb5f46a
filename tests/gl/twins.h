/* A gl universe and the cells that it should hold. */
#ifndef VIV_TESTS_GL_TWINS_H
#define VIV_TESTS_GL_TWINS_H

#include "support/support.h"

typedef struct twins {
    viv_universe *universe;
    viv_bitmap expected;
    viv_rule rule;
    bool wraps;
} twins;

/* Full of random cells. */
twins twins_new(viv_rule rule, viv_grid grid, bool borrow);
void twins_free(twins *both);
void twins_edit(twins *both, viv_rect area, viv_blit_mode mode);
void twins_step(twins *both, uint64_t generations);
void twins_compare(const twins *both);

#endif

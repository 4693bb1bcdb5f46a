/* Life one cell at a time: slow, and plainly right. Every engine is held against it. */
#ifndef VIV_TESTS_REFERENCE_H
#define VIV_TESTS_REFERENCE_H

#include <vivace/vivace.h>

/* The bitmap is the whole grid. To stand in for the plane, give a box enough dead margin. */
void reference_step(viv_bitmap *cells, viv_rule rule, bool wraps, uint64_t generations);
/* The bitmap holds the cells that differ from the background. Under B0 that depends on the
 * generation, which reference_step takes to be 0. An endless side stops at the bitmap's. */
void reference_step_from(viv_bitmap *cells, viv_rule rule, viv_grid grid, uint64_t start,
                         uint64_t generations);
/* Moves a cell outside the grid, counted from its corner, to the one that it stands for. Returns
 * false if the background lies there. Only on a torus or tube may it be more than a cell away. */
bool reference_cross_edge(viv_grid grid, int64_t width, int64_t height, int64_t *x, int64_t *y);
void reference_blit(viv_bitmap *target, const viv_bitmap *source, viv_blit_mode mode);
viv_measure reference_measure(const viv_bitmap *cells);

#endif

/* Carrying cells across the joined edges of a grid. */
#ifndef VIV_ALGEBRA_WRAP_H
#define VIV_ALGEBRA_WRAP_H

#include <vivace/algebra.h>

/* Gives the grid's area, with the span of `cells` for an endless side. */
viv_rect viv_grid_area_near(viv_grid grid, viv_rect cells);
/* Tells whether cells of this size fit the grid. */
bool viv_fits_grid(viv_rect cells, viv_grid grid);
/* Lays the pattern on the plane, with what lies across its grid's edges up to `reach` away. */
viv_status viv_unwrap(viv_pattern **unwrapped, const viv_pattern *pattern, int64_t reach_x,
                      int64_t reach_y, const viv_limits *limits, viv_error *error);
/* Brings cells that lie near the header's grid onto it. They may come to overlap. */
viv_status viv_wrap_near(viv_pattern **wrapped, const viv_pattern *pattern,
                         const viv_header *header, const viv_limits *limits, viv_error *error);

#endif

/* Copying, splitting and overwriting parts of patterns. What algebra.h says of its calls holds for
 * these too. */
#ifndef VIVACE_EDITING_H
#define VIVACE_EDITING_H

#include <vivace/algebra.h>

/* Like viv_pattern_convolve, but the copies are joined by VIV_UNION or VIV_XOR. If one pattern has
 * states, it is the one that is copied, with its states. */
VIV_API viv_status viv_pattern_convolve_by(viv_pattern **convolved, const viv_pattern *first,
                                           const viv_pattern *second, viv_operation operation,
                                           const viv_limits *limits, viv_error *error);

/* Splits the live cells into connected parts, in the reading order of their first cells. Two cells
 * are joined if the step from one to the other is a cell of `halo`, such as the 3x3 block about
 * (0, 0). Free each part, and then the array with free(). */
VIV_API viv_status viv_pattern_components(viv_pattern ***parts, size_t *count,
                                          const viv_pattern *pattern, const viv_pattern *halo,
                                          const viv_limits *limits, viv_error *error);
/* The cells that can be reached by such steps from those that are also in `seed`. */
VIV_API viv_status viv_pattern_component(viv_pattern **part, const viv_pattern *pattern,
                                         const viv_pattern *seed, const viv_pattern *halo,
                                         const viv_limits *limits, viv_error *error);

/* The cells that are in this state, which must not be 0. In the result they are in state 1. */
VIV_API viv_status viv_pattern_in_state(viv_pattern **cells, const viv_pattern *pattern,
                                        uint8_t state, const viv_limits *limits, viv_error *error);
/* Gives the state of each of the cells. */
VIV_API void viv_pattern_get_cells(const viv_pattern *pattern, const viv_point *cells, size_t count,
                                   uint8_t *states);
/* Puts each of the cells in its state. Of a cell that comes twice, the later state counts. */
VIV_API viv_status viv_pattern_set_cells(viv_pattern **edited, const viv_pattern *pattern,
                                         const viv_point *cells, size_t count,
                                         const uint8_t *states, const viv_limits *limits,
                                         viv_error *error);
/* Gives every cell of the area the state that it has in `source`. */
VIV_API viv_status viv_pattern_overwrite(viv_pattern **edited, const viv_pattern *pattern,
                                         const viv_pattern *source, viv_rect area,
                                         const viv_limits *limits, viv_error *error);

#endif

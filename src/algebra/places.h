/* Where the copies of one shape lie, and putting copies there. Both mind states and edges. */
#ifndef VIV_ALGEBRA_PLACES_H
#define VIV_ALGEBRA_PLACES_H

#include <vivace/algebra.h>

/* Gives the moves that take `shape` onto a copy in the pattern, as viv_copies has them. The shape
 * lies on the plane and has no marks, and the corner of its bounding box is (0, 0). */
viv_status viv_find_places(viv_pattern **places, const viv_pattern *pattern,
                           const viv_pattern *shape, int margin, const viv_limits *limits,
                           viv_error *error);
/* Adds a copy of a shape on the plane to `*all`, which may be NULL, for each of the places. */
viv_status viv_add_at_places(viv_pattern **all, const viv_pattern *shape, const viv_pattern *places,
                             const viv_limits *limits, viv_error *error);

#endif

/* Points, and moving, turning and flipping them. */
#ifndef VIV_PATTERN_ISOMETRY_H
#define VIV_PATTERN_ISOMETRY_H

#include <vivace/symmetry.h>

#include "pattern/bits.h"

static inline viv_point viv_corner_of(viv_rect area) {
    return (viv_point){area.x, area.y};
}

static inline viv_point viv_point_add(viv_point a, viv_point b) {
    return (viv_point){a.x + b.x, a.y + b.y};
}

static inline viv_point viv_point_subtract(viv_point a, viv_point b) {
    return (viv_point){a.x - b.x, a.y - b.y};
}

static inline viv_point viv_point_negate(viv_point a) {
    return (viv_point){-a.x, -a.y};
}

static inline viv_rect viv_rect_moved(viv_rect rect, viv_point shift) {
    return (viv_rect){rect.x + shift.x, rect.y + shift.y, rect.width, rect.height};
}

static inline bool viv_point_before(viv_point a, viv_point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* An isometry maps the plane onto itself. It applies its symmetry first, and then its shift. */
typedef struct viv_isometry {
    viv_symmetry symmetry;
    viv_point shift;
} viv_isometry;

static inline viv_point viv_isometry_apply(viv_isometry map, viv_point point) {
    viv_point swapped = map.symmetry & VIV_SWAP_XY ? (viv_point){point.y, point.x} : point;
    return (viv_point){map.shift.x + (map.symmetry & VIV_FLIP_X ? -swapped.x : swapped.x),
                       map.shift.y + (map.symmetry & VIV_FLIP_Y ? -swapped.y : swapped.y)};
}

/* These take a centre at twice its coordinates. The first gives twice the shift that keeps it in
 * place. The second tells whether cells then go to cells, which the third needs. */
viv_point viv_doubled_shift(viv_symmetry symmetry, viv_point centre);
bool viv_is_centre_for(viv_symmetry symmetry, viv_point centre);
viv_isometry viv_isometry_about(viv_symmetry symmetry, viv_point centre);

/* Gives the isometry that applies `first` and then `second`. */
viv_isometry viv_isometry_then(viv_isometry first, viv_isometry second);
viv_isometry viv_isometry_inverse(viv_isometry map);
viv_rect viv_isometry_area(viv_isometry map, viv_rect area);
/* Gives the isometry that turns `area` by the symmetry, and puts its top-left at `corner`. */
viv_isometry viv_isometry_onto(viv_rect area, viv_symmetry symmetry, viv_point corner);

/* Brings each cell in `part` of the target alive if the cell that the map takes it to is alive in
 * the source, which must hold all those. Tells whether any was. */
bool viv_bitmap_add_mapped(viv_bitmap *target, viv_rect part, const viv_bitmap *source,
                           viv_isometry map);

#endif

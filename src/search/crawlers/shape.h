/* Small patterns as lists of cells: turning them, and spelling them as RLE. */
#ifndef VIV_SEARCH_CRAWLERS_SHAPE_H
#define VIV_SEARCH_CRAWLERS_SHAPE_H

#include <vivace/symmetry.h>

#include "analysis/cells.h"
#include "pattern/bits.h"

/* A map of the plane: first the symmetry, then the shift. */
typedef struct viv_isometry {
    viv_symmetry symmetry;
    viv_point shift;
} viv_isometry;

viv_point viv_isometry_apply(viv_isometry map, viv_point point);
/* `second` after `first`. */
viv_isometry viv_isometry_then(viv_isometry first, viv_isometry second);
viv_rect viv_isometry_area(viv_isometry map, viv_rect area);
/* The one with this symmetry that takes `area` to where its top-left corner is `corner`. */
viv_isometry viv_isometry_onto(viv_rect area, viv_symmetry symmetry, viv_point corner);

/* These replace what `shape` held. */
viv_status viv_shape_map(viv_cells *shape, const viv_cells *cells, viv_isometry map,
                         viv_error *error);
/* Turns the cells, and puts their top-left corner at (0, 0). */
viv_status viv_shape_turn(viv_cells *shape, const viv_cells *cells, viv_symmetry symmetry,
                          viv_error *error);
/* The dead cells that touch a live one. */
viv_status viv_shape_border(viv_cells *shape, const viv_cells *cells, viv_error *error);
viv_status viv_shape_read(viv_cells *shape, const char *rle, viv_point corner,
                          const viv_limits *limits, viv_error *error);

/* The RLE body on one line, to be freed. A search spells thousands a second, which the file writer
 * takes too long to start for. */
viv_status viv_shape_spell(const viv_cells *cells, char **rle, viv_error *error);
/* The same for a pattern that is known to be small. */
viv_status viv_shape_spell_pattern(const viv_pattern *pattern, char **rle, viv_error *error);

static inline viv_point viv_corner_of(viv_rect area) {
    return (viv_point){area.x, area.y};
}

static inline viv_point viv_point_add(viv_point a, viv_point b) {
    return (viv_point){a.x + b.x, a.y + b.y};
}

static inline viv_point viv_point_subtract(viv_point a, viv_point b) {
    return (viv_point){a.x - b.x, a.y - b.y};
}

#endif

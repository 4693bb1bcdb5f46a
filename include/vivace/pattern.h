/* A pattern: an immutable set of live cells, with the rule and notes that belong to it.
 *
 * Copies share their cells, so they are cheap, and any number of threads may read a pattern.
 * Memory follows the 64x64 tiles that hold live cells, however far apart they lie. */
#ifndef VIVACE_PATTERN_H
#define VIVACE_PATTERN_H

#include <vivace/rule.h>

#define VIV_MAX_GENERATION (UINT64_C(1) << 62)

typedef struct viv_pattern viv_pattern;

/* Everything about a pattern but its cells. Strings are copied when a pattern is made; NULL goes
 * in as "". */
typedef struct viv_header {
    viv_rule rule;
    viv_grid grid;
    uint64_t generation;
    bool placed; /* its source chose its position, as #CXRLE does */
    const char *name, *author;
    const char *comments; /* lines, each ending in '\n' */
} viv_header;

/* Fails if a live cell lies outside the header's grid. */
VIV_API viv_status viv_pattern_from_bitmap(viv_pattern **pattern, const viv_bitmap *cells,
                                           const viv_header *header, viv_error *error);
/* The same cells, moved by (dx, dy), under another header. Fails if they leave its grid.
 * A two-state rule takes just the live cells. Any other must have each of their states. */
VIV_API viv_status viv_pattern_derive(viv_pattern **pattern, const viv_pattern *source, int64_t dx,
                                      int64_t dy, const viv_header *header, viv_error *error);
/* The same cells under another rule and grid. On a new torus or box they are centred, unless they
 * are `placed` and already lie inside it. Fails if they are larger than the grid. */
VIV_API viv_status viv_pattern_on_grid(viv_pattern **pattern, const viv_pattern *source,
                                       viv_rule rule, viv_grid grid, viv_error *error);
VIV_API void viv_pattern_free(viv_pattern *pattern);

/* Lives as long as the pattern. */
VIV_API const viv_header *viv_pattern_header(const viv_pattern *pattern);
VIV_API viv_count viv_pattern_population(const viv_pattern *pattern);
/* The bounding box of the live cells. */
VIV_API viv_rect viv_pattern_bounds(const viv_pattern *pattern);
/* The memory that its cells take. */
VIV_API uint64_t viv_pattern_bytes(const viv_pattern *pattern);
/* Fills the bitmap with the cells under it. */
VIV_API void viv_pattern_read(const viv_pattern *pattern, viv_bitmap *bitmap);

#endif

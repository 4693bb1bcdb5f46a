/* The reagents of a hunt, in every orientation and phase. */
#ifndef VIV_SEARCH_CRAWLERS_VARIANTS_H
#define VIV_SEARCH_CRAWLERS_VARIANTS_H

#include <vivace/crawlers.h>

#include "analysis/motion.h"
#include "search/crawlers/shape.h"

enum {
    VIV_LONGEST_REAGENT_PERIOD = 64,
    /* What a cell is to a reagent: whether it is one of its own, and how many of those it touches.
     */
    VIV_CELL_ROLES = 2 * 9
};

typedef struct viv_influence {
    int8_t x, y;
    uint8_t role; /* 9 if alive, plus its live neighbours */
} viv_influence;

typedef struct viv_variant {
    viv_cells cells; /* with their top-left corner at (0, 0) */
    viv_rect bounds;
    viv_influence *zone; /* the cells, and all that touch them */
    size_t zone_count;
    uint32_t reagent;
    uint32_t next;  /* what it is a generation later, */
    viv_point step; /* and how its corner has moved by then */
    viv_motion motion;
} viv_variant;

typedef struct viv_variants {
    viv_variant *at;
    size_t count, capacity;
    char **names;       /* by reagent */
    const char **kinds; /* likewise: its built-in name, whatever the user calls it; or "" */
    size_t reagents;
    uint32_t roles; /* a bit for each that occurs */
} viv_variants;

/* A variant at a place. */
typedef struct viv_piece {
    uint32_t variant;
    int16_t x, y;
} viv_piece;

/* A variant that an earlier reagent has too is listed once. */
viv_status viv_variants_add(viv_variants *variants, const viv_study *study,
                            const viv_pattern *reagent, viv_error *error);
void viv_variants_free(viv_variants *variants);

static inline viv_piece viv_piece_later(const viv_variants *variants, viv_piece piece,
                                        int generations) {
    const viv_variant *variant = &variants->at[piece.variant];
    int period = (int)variant->motion.period;
    viv_point corner = {piece.x + generations / period * variant->motion.dx,
                        piece.y + generations / period * variant->motion.dy};
    for (int left = generations % period; left > 0; left--) {
        corner = viv_point_add(corner, variant->step);
        variant = &variants->at[variant->next];
    }
    return (viv_piece){(uint32_t)(variant - variants->at), (int16_t)corner.x, (int16_t)corner.y};
}

static inline viv_point viv_piece_corner(viv_piece piece) {
    return (viv_point){piece.x, piece.y};
}

/* Refuses a pattern that a hunt cannot take, as `what`, before it lists the cells. */
viv_status viv_hunt_cells(viv_cells *cells, const viv_study *study, const viv_pattern *pattern,
                          const char *what, viv_error *error);
viv_status viv_hunt_check_size(viv_rect bounds, const char *what, viv_error *error);

#endif

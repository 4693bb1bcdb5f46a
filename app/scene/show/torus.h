/* A show plays on a torus, which has cells to edit between steps, and a map of where they change.
 *
 * The top-left cell is (0, 0), and places outside the grid wrap around. A camera's picture has
 * edges, so its torus is cut open: nothing lives or is drawn beyond them. */
#ifndef VIV_SCENE_SHOW_TORUS_H
#define VIV_SCENE_SHOW_TORUS_H

#include "base/random.h"

#include <vivace/vivace.h>

enum {
    TORUS_TILE = 8 /* A tile has this many cells a side, which is a byte of each of its rows. */
};

typedef struct torus {
    int width, height;
    bool wraps;
    int stride; /* A rule that alternates would strobe, so two of its generations count as one. */
    viv_rule rule;
    viv_universe *universe;
    viv_bitmap cells;
    /* Only a rule with more than two states has these. `cells` are then those in state 1, or under
     * marks the live ones. */
    viv_states states;
    viv_bitmap earlier[2]; /* one and two generations ago */
    viv_bitmap foreground; /* what the show itself draws on this frame, over the cells */
    int tile_columns, tile_rows;
    uint8_t *changes; /* for each tile, the cells that differ from two generations ago */
    double activity;  /* the share of all cells that do */
    viv_random random;
} torus;

/* Close the torus even if this fails. */
viv_status torus_open(torus *grid, int width, int height, bool wraps, viv_rule rule,
                      const viv_universe_options *engine, viv_error *error);
void torus_close(torus *grid);
void torus_clear(torus *grid);
/* Brings `states` in line with any edits to `cells`. */
void torus_update_states(torus *grid);
viv_status torus_step(torus *grid, int64_t generations, viv_error *error);

/* Gives the share of changing cells in the tiles within `reach` cells of a place. */
double torus_activity_near(const torus *grid, double x, double y, int reach);
/* Counts the cells of each tile that differ from `other`, or if that is NULL, that live. */
uint64_t torus_count_tiles(const viv_bitmap *cells, const viv_bitmap *other, uint8_t *counts);
size_t torus_tile_at(const torus *grid, double x, double y);

typedef enum torus_paint {
    PAINT_DEAD,
    PAINT_SOUP,
    PAINT_FOREGROUND /* live, and in the foreground too */
} torus_paint;

void torus_dot(torus *grid, double x, double y, torus_paint paint);
void torus_disc(torus *grid, double x, double y, int radius, torus_paint paint);
void torus_line(torus *grid, double x, double y, double to_x, double to_y, torus_paint paint);

/* Gives a number that is evenly spread from `low` up to `high`. */
double torus_random(torus *grid, double low, double high);

#endif

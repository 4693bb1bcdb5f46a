/* The torus that a show plays on: cells to edit between steps, and where they are lively.
 *
 * The top-left cell is (0, 0), and places outside the grid wrap around. */
#ifndef VIV_SCENE_SHOW_STAGE_H
#define VIV_SCENE_SHOW_STAGE_H

#include "base/random.h"

#include <vivace/vivace.h>

enum {
    STAGE_TILE = 8 /* cells a side, so a byte of each of eight rows */
};

typedef struct stage {
    int width, height;
    viv_universe *universe;
    viv_bitmap cells;
    viv_bitmap earlier[2]; /* one and two generations ago */
    viv_bitmap figures;    /* what the show itself draws on this frame, over the cells */
    int tile_columns, tile_rows;
    uint8_t *changes; /* for each tile, the cells that differ from two generations ago */
    double activity;  /* the share of all cells that do */
    viv_random random;
} stage;

/* Free it even if this fails. */
viv_status stage_open(stage *ground, int width, int height, viv_rule rule,
                      const viv_universe_options *engine, viv_error *error);
void stage_close(stage *ground);
viv_status stage_step(stage *ground, int64_t generations, viv_error *error);

/* The activity of the tiles within `reach` cells of a place. */
double stage_activity_near(const stage *ground, double x, double y, int reach);
/* Counts the cells of each tile that differ from `other`, or if that is NULL, that live. */
uint64_t stage_count_tiles(const viv_bitmap *cells, const viv_bitmap *other, uint8_t *counts);
size_t stage_tile_at(const stage *ground, double x, double y);

typedef enum stage_paint {
    PAINT_DEAD,
    PAINT_SOUP,
    PAINT_FIGURE /* live, and among the figures */
} stage_paint;

void stage_dot(stage *ground, double x, double y, stage_paint paint);
void stage_disc(stage *ground, double x, double y, int radius, stage_paint paint);
void stage_line(stage *ground, double x, double y, double to_x, double to_y, stage_paint paint);

/* Evenly from `low` up to `high`. */
double stage_random(stage *ground, double low, double high);

#endif

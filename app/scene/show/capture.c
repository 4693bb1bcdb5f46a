#include "scene/show/capture.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Left alone, Life would keep a visitor's outline in ash for good. */
static const float EROSION_STARTS = 4, EROSION_ENDS = 8; /* seconds after a tile was last covered */
static const double HOLES_A_SECOND = 15;                 /* for each tile, on average */

enum {
    HOLE_RADIUS = 2,
    HOLE_SPREAD = 14,
    LEAST_MARKS = 2 /* Fewer cells in a tile are noise. */
};

static size_t tiles_of(const torus *grid) {
    return (size_t)grid->tile_columns * (size_t)grid->tile_rows;
}

viv_status capture_open(capture *self, const torus *grid, viv_error *error) {
    self->marks = malloc(tiles_of(grid));
    self->since_marked = malloc(tiles_of(grid) * sizeof *self->since_marked);
    if (self->marks == NULL || self->since_marked == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < tiles_of(grid); i++) {
        self->since_marked[i] = EROSION_ENDS;
    }
    return VIV_OK;
}

void capture_close(capture *self) {
    capture_forget_frames(self);
    free(self->marks);
    free(self->since_marked);
}

/* Sets back the age of each tile that the frame's cells cover, unless it is past `longest`. */
static void mark(capture *self, torus *grid, float longest) {
    viv_bitmap_blit(&grid->foreground, &self->cells, VIV_BLIT_OR);
    torus_count_tiles(&grid->foreground, NULL, self->marks);
    for (size_t i = 0; i < tiles_of(grid); i++) {
        if (self->marks[i] >= LEAST_MARKS && self->since_marked[i] < longest) {
            self->since_marked[i] = 0;
        }
    }
}

void capture_draw(capture *self, torus *grid) {
    viv_bitmap_blit(&grid->cells, &self->cells, VIV_BLIT_OR);
    mark(self, grid, INFINITY);
}

void capture_hold(capture *self, torus *grid) {
    mark(self, grid, EROSION_STARTS);
    viv_bitmap_blit(&grid->foreground, &self->cells, VIV_BLIT_CLEAR);
}

/* Holes fall most often near the tile's middle, so that the eroded area has no edge. */
static double scatter(torus *grid, size_t tile) {
    double first = torus_random(grid, -HOLE_SPREAD, HOLE_SPREAD);
    return ((double)tile + 0.5) * TORUS_TILE + first +
           torus_random(grid, -HOLE_SPREAD, HOLE_SPREAD);
}

void capture_erode(capture *self, torus *grid, double seconds) {
    size_t columns = (size_t)grid->tile_columns;
    double owed = torus_random(grid, 0, 1);
    for (size_t i = 0; i < tiles_of(grid); i++) {
        float age = self->since_marked[i];
        if (age >= EROSION_ENDS) {
            continue;
        }
        self->since_marked[i] += (float)seconds;
        owed += fmax(0, 2 * (age - EROSION_STARTS) / (EROSION_ENDS - EROSION_STARTS)) *
                HOLES_A_SECOND * seconds;
        int holes = (int)owed;
        owed -= holes;
        for (; holes > 0; holes--) {
            double x = scatter(grid, i % columns);
            double y = scatter(grid, i / columns);
            if (self->since_marked[torus_tile_at(grid, x, y)] >= EROSION_STARTS) {
                torus_disc(grid, x, y, HOLE_RADIUS, PAINT_DEAD);
            }
        }
    }
}

void capture_preview(const capture *self, viv_image *screen, viv_image *spare) {
    memset(screen->pixels, 0, screen->stride * (size_t)screen->height);
    if (self->grey.pixels == NULL || screen->width < 2) {
        return;
    }
    viv_rect area = self->cells.area;
    viv_image cells = viv_image_part(spare, area);
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            cells.pixels[(size_t)y * cells.stride + (size_t)x] =
                viv_bitmap_get(&self->cells, area.x + x, area.y + y) ? UINT8_MAX : 0;
        }
    }
    for (int64_t side = 0; side < 2; side++) {
        viv_rect half = {side * (screen->width / 2), 0, screen->width / 2, screen->height};
        viv_image part = viv_image_part(screen, viv_image_fit(&cells, half));
        viv_image_resample(&part, side == 0 ? &self->grey : &cells, false);
    }
}

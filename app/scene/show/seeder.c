#include "scene/show/seeder.h"

#include "base/number.h"

#include <math.h>

static const double WANTED_ACTIVITY = 0.025; /* the share of cells that should be changing */
/* At an effort of 1, this many cells get a patch a second. */
static const double CELLS_A_PATCH = 30000;
static const double SECONDS_AN_EFFORT = 2, MOST_EFFORT = 24;

enum {
    LEAST_RADIUS = 4,
    PLACES_CONSIDERED = 4
};

static void add_patch(torus *grid, int radius) {
    double quietest = INFINITY;
    double best_x = 0;
    double best_y = 0;
    for (int i = 0; i < PLACES_CONSIDERED; i++) {
        double x = torus_random(grid, 0, grid->width);
        double y = torus_random(grid, 0, grid->height);
        double activity = torus_activity_near(grid, x, y, TORUS_TILE);
        if (activity < quietest) {
            quietest = activity;
            best_x = x;
            best_y = y;
        }
    }
    torus_disc(grid, best_x, best_y, radius, PAINT_SOUP);
}

void seeder_update(seeder *self, torus *grid, double seconds) {
    double shortfall = fmax(1 - grid->activity / WANTED_ACTIVITY, -1);
    self->effort =
        fmax(0, fmin(self->effort + shortfall * seconds / SECONDS_AN_EFFORT, MOST_EFFORT));
    if (shortfall > 0) {
        double cells = fmax((double)grid->width * grid->height, CELLS_A_PATCH / 4);
        self->owed += self->effort * seconds * cells / CELLS_A_PATCH;
    }
    /* Some rules need larger patches before anything lasts. */
    int least = LEAST_RADIUS + (int)viv_min(viv_rule_range(grid->rule) - 1, grid->height / 4);
    for (; self->owed >= 1; self->owed--) {
        add_patch(grid, least + (int)(self->effort / 3));
    }
}

#include "scene/show/gardener.h"

#include <math.h>

static const double LIVELY = 0.025;        /* the activity that it keeps up */
static const double CELLS_A_PATCH = 30000; /* each second, at an effort of 1 */
static const double SECONDS_AN_EFFORT = 2, MOST_EFFORT = 24;

enum {
    LEAST_RADIUS = 4,
    PLACES_CONSIDERED = 4
};

static void sow(stage *ground, int radius) {
    double quietest = INFINITY;
    double best_x = 0;
    double best_y = 0;
    for (int i = 0; i < PLACES_CONSIDERED; i++) {
        double x = stage_random(ground, 0, ground->width);
        double y = stage_random(ground, 0, ground->height);
        double activity = stage_activity_near(ground, x, y, STAGE_TILE);
        if (activity < quietest) {
            quietest = activity;
            best_x = x;
            best_y = y;
        }
    }
    stage_disc(ground, best_x, best_y, radius, PAINT_SOUP);
}

void gardener_tend(gardener *keeper, stage *ground, double seconds) {
    double want = fmax(1 - ground->activity / LIVELY, -1);
    keeper->effort =
        fmax(0, fmin(keeper->effort + want * seconds / SECONDS_AN_EFFORT, MOST_EFFORT));
    if (want > 0) {
        double cells = fmax((double)ground->width * ground->height, CELLS_A_PATCH / 4);
        keeper->owed += keeper->effort * seconds * cells / CELLS_A_PATCH;
    }
    /* Some rules need larger patches before anything lasts. */
    for (; keeper->owed >= 1; keeper->owed--) {
        sow(ground, LEAST_RADIUS + (int)(keeper->effort / 3));
    }
}

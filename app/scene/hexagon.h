/* Under a hexagonal rule a cell has no north-east or south-west neighbour. So each row of hexagons
 * is drawn half a cell to the left of the row above. screen.glsl has the same arithmetic. */
#ifndef VIV_SCENE_HEXAGON_H
#define VIV_SCENE_HEXAGON_H

#include <vivace/vivace.h>

#include <math.h>

/* Gives the hexagon at a place, as a 1x1 rectangle. The place is in hexagons across and rows down,
 * and (0.5, 0.5) is the middle of cell (0, 0). */
static inline viv_rect hexagon_at(double across, double down) {
    viv_rect nearest = {0};
    double least = INFINITY;
    for (int below = 0; below < 2; below++) {
        double row = floor(down - 0.5) + below;
        double column = floor(across + row / 2);
        double dx = across + row / 2 - column - 0.5;
        double dy = down - row - 0.5;
        double squared = dx * dx + 0.75 * dy * dy;
        if (squared < least) {
            least = squared;
            nearest = (viv_rect){(int64_t)column, (int64_t)row, 1, 1};
        }
    }
    return nearest;
}

#endif

/* Keeps a show from going dull, by sowing small patches of soup where nothing is happening.
 *
 * It goes by the share of cells that change beyond period 2, to which ash adds nothing, and gliders
 * that circle the torus next to nothing. */
#ifndef VIV_SCENE_SHOW_GARDENER_H
#define VIV_SCENE_SHOW_GARDENER_H

#include "scene/show/stage.h"

typedef struct gardener {
    double effort; /* grows from 0 for as long as the stage is dull */
    double owed;   /* patches */
} gardener;

void gardener_tend(gardener *keeper, stage *ground, double seconds);

#endif

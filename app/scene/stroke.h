/* A stroke is a smooth line with round ends, each of its own radius. Strokes are drawn over the
 * cells, in order. Places are in pixels, and y runs down. */
#ifndef VIV_SCENE_STROKE_H
#define VIV_SCENE_STROKE_H

#include "base/list.h"

typedef struct stroke {
    float x, y, to_x, to_y;
    float radius, to_radius;
    float blur;      /* the pixels over which its edge fades */
    float shading;   /* from 0 to 1: how much darker it is towards its edge */
    float colour[4]; /* sRGB and opacity, from 0 to 1 */
} stroke;

typedef VIV_LIST(stroke) stroke_list;

#endif

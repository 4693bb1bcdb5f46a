/* A texel's look is one byte, which the renderer's first pass writes and its second colours. Four
 * side by side share one 32-bit word, the leftmost lowest. This file is both C and GLSL. */
#ifndef VIV_VIEW_LOOKS_H
#define VIV_VIEW_LOOKS_H

#define LOOK_TRAIL 14   /* 0 to this: dead, with that many frames of its trail left */
#define LOOK_NEWBORN 16 /* from this: one live cell, by its age in frames */
#define LOOK_OLDEST 64
#define LOOK_OUTSIDE 65  /* not in the grid */
#define LOOK_LINE 66     /* between large cells */
#define LOOK_THINNEST 67 /* from this: many cells, by the fourth root of their density */
#define LOOK_FULLEST 127
#define LOOK_GHOST 128 /* added where a paste would put a cell */
#define LOOK_COUNT 256

#endif

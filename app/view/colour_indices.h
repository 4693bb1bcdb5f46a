/* A texel's colour index is one byte, which the renderer's first pass writes and its second looks
 * up in the palette. Four side by side share one 32-bit word, the leftmost lowest. This file is
 * both C and GLSL. */
#ifndef VIV_VIEW_COLOUR_INDICES_H
#define VIV_VIEW_COLOUR_INDICES_H

#define INDEX_TRAIL 50   /* from this down to 0: dead, by the frames since it died */
#define INDEX_NEWBORN 64 /* from this, at level 0: one live cell, by its age in frames */
#define INDEX_OLDEST 112
#define INDEX_THINNEST 64 /* from this, further out: by the fourth root of the cells' density */
#define INDEX_FULLEST 124
#define INDEX_OUTSIDE 125    /* not in the grid */
#define INDEX_LINE 126       /* between large cells */
#define INDEX_FOREGROUND 128 /* added where the foreground has a cell */
#define INDEX_COUNT 256

#endif

#include "view/palette.h"

#include <math.h>

/* Colours between two stops are blended. */
typedef struct stop {
    int look;
    uint32_t colour; /* 0xRRGGBB */
} stop;

/* Age runs from white heat through amber and rose to a calm blue. Ash is about 3% alive, and a lone
 * glider far less, yet both must show. */
static const stop AGE[] = {{0, 0x090b14},
                           {LOOK_TRAIL / 2, 0x181330},
                           {LOOK_TRAIL, 0x551f51},
                           {LOOK_NEWBORN, 0xfff2c7},
                           {LOOK_NEWBORN + 1, 0xffad42},
                           {LOOK_NEWBORN + 4, 0xfa5c80},
                           {LOOK_NEWBORN + 16, 0x9470fa},
                           {LOOK_OLDEST, 0x45b3f0},
                           {LOOK_OUTSIDE, 0x161824},
                           {LOOK_LINE, 0x131624},
                           {LOOK_THINNEST, 0x1a3b53},
                           {LOOK_THINNEST + 30, 0x45b3f0},
                           {LOOK_THINNEST + 51, 0xfff2c7},
                           {LOOK_FULLEST, 0xfff2c7}};

static const stop PLAIN[] = {{0, 0},
                             {LOOK_TRAIL, 0},
                             {LOOK_NEWBORN, 0xffffff},
                             {LOOK_OLDEST, 0xffffff},
                             {LOOK_OUTSIDE, 0x1f1f1f},
                             {LOOK_LINE, 0x1f1f1f},
                             {LOOK_THINNEST, 0x404040},
                             {LOOK_FULLEST, 0xffffff}};

static const uint32_t GHOST = 0x73ffa6;
static const double GHOST_OPACITY = 0.85;

static uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        colour |=
            (uint32_t)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
            << shift;
    }
    return colour;
}

void palette_fill(theme colours, uint32_t palette[LOOK_COUNT]) {
    const stop *below = colours == THEME_PLAIN ? PLAIN : AGE;
    for (int look = 0; look < LOOK_GHOST; look++) {
        below += look > below[1].look;
        uint32_t colour = blend(below[0].colour, below[1].colour,
                                (double)(look - below[0].look) / (below[1].look - below[0].look));
        palette[look] = __builtin_bswap32(colour) >> 8;
        palette[LOOK_GHOST + look] = __builtin_bswap32(blend(colour, GHOST, GHOST_OPACITY)) >> 8;
    }
}

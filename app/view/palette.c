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

static const uint32_t GHOST = 0x73ffa6, VEILED_GHOST = 0xffffff, VEIL = 0x1f38cc;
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

void palette_fill(const picture *frame, uint32_t palette[LOOK_COUNT]) {
    if (frame->is_photo) {
        for (uint32_t grey = 0; grey < LOOK_COUNT; grey++) {
            palette[grey] = grey * 0x010101;
        }
        return;
    }
    bool plain = frame->colours == THEME_PLAIN;
    const stop *below = plain ? PLAIN : AGE;
    uint32_t ghost = blend(GHOST, VEILED_GHOST, fmin(2 * frame->veil, 1));
    for (int look = 0; look < LOOK_GHOST; look++) {
        below += look > below[1].look;
        uint32_t colour = blend(below[0].colour, below[1].colour,
                                (double)(look - below[0].look) / (below[1].look - below[0].look));
        if (look >= LOOK_NEWBORN && look <= LOOK_OLDEST) {
            colour = blend(colour, plain ? 0 : VEIL, frame->veil);
        }
        palette[look] = __builtin_bswap32(colour) >> 8;
        palette[LOOK_GHOST + look] = __builtin_bswap32(blend(colour, ghost, GHOST_OPACITY)) >> 8;
    }
}

/* sRGB's light goes as (value + TOE)^GAMMA, but for the darkest few values. */
static const double TOE = 0.055 * 255, GAMMA = 2.4;

void palette_dim(const uint32_t palette[LOOK_COUNT], double gain, uint32_t dimmed[LOOK_COUNT]) {
    double scale = pow(gain, 1 / GAMMA);
    for (int look = 0; look < LOOK_COUNT; look++) {
        dimmed[look] = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            double value = ((palette[look] >> shift & 255) + TOE) * scale - TOE;
            dimmed[look] |= (uint32_t)lround(fmax(value, 0)) << shift;
        }
    }
}

void palette_luminance(const uint32_t palette[LOOK_COUNT], uint8_t luminance[LOOK_COUNT]) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    for (int look = 0; look < LOOK_COUNT; look++) {
        double light = 0;
        for (int i = 0; i < 3; i++) {
            light += weights[i] * pow(((palette[look] >> 8 * i & 255) + TOE) / (255 + TOE), GAMMA);
        }
        luminance[look] = (uint8_t)lround(255 * light);
    }
}

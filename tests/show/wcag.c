#include "show/wcag.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    RATE = 30,
    TOO_MANY = 7 /* transitions; that is more than three flashes */
};

typedef struct colour {
    float red, green, blue; /* linear */
} colour;

/* A pixel's transitions of one kind. */
typedef struct trace {
    colour peak, valley; /* since the last transition */
    int heading;         /* the last transition's direction */
    int counted_heading, count;
    int frames[TOO_MANY]; /* of the last that were not exempt, in a ring */
} trace;

typedef struct flash_kind {
    float (*measure)(colour);
    bool (*is_transition)(colour low, colour high);
} flash_kind;

static float luminance(colour c) {
    return 0.2126F * c.red + 0.7152F * c.green + 0.0722F * c.blue;
}

static bool is_general(colour low, colour high) {
    return luminance(high) - luminance(low) >= 0.1F && luminance(low) < 0.8F;
}

static float red_share(colour c) {
    float sum = c.red + c.green + c.blue;
    return sum > 0 ? c.red / sum : 1 / 3.0F;
}

/* Gives u' and v' in the CIE 1976 UCS diagram. Black is taken for a grey. */
static void chromaticity(colour c, float uv[2]) {
    c = luminance(c) > 0 ? c : (colour){1, 1, 1};
    float x = 0.4124F * c.red + 0.3576F * c.green + 0.1805F * c.blue;
    float z = 0.0193F * c.red + 0.1192F * c.green + 0.9505F * c.blue;
    uv[0] = 4 * x / (x + 15 * luminance(c) + 3 * z);
    uv[1] = 9 * luminance(c) / (x + 15 * luminance(c) + 3 * z);
}

static bool is_red(colour low, colour high) {
    float from[2];
    float to[2];
    if (red_share(high) < 0.8F) {
        return false;
    }
    chromaticity(low, from);
    chromaticity(high, to);
    return hypotf(to[0] - from[0], to[1] - from[1]) > 0.2F;
}

/* Gives the direction of a transition that the new colour starts, or 0. */
static int follow(trace *pixel, colour now, const flash_kind *kind) {
    int turn = pixel->heading <= 0 && kind->is_transition(pixel->valley, now) ? 1
               : pixel->heading >= 0 && kind->is_transition(now, pixel->peak) ? -1
                                                                              : 0;
    pixel->heading = turn != 0 ? turn : pixel->heading;
    if (turn != 0 || kind->measure(now) > kind->measure(pixel->peak)) {
        pixel->peak = now;
    }
    if (turn != 0 || kind->measure(now) < kind->measure(pixel->valley)) {
        pixel->valley = now;
    }
    return turn;
}

/* Turns each value into the sum of the box that it is the top-left corner of. */
static void sum_boxes(float *values, int width, int height, int across, int down) {
    for (int pass = 0; pass < 2; pass++) {
        int lines = pass ? width : height;
        int length = pass ? height : width;
        int side = pass ? down : across;
        size_t step = pass ? (size_t)width : 1;
        for (int line = 0; line < lines; line++) {
            float *first = values + (pass ? line : line * width);
            double sum = 0;
            for (int i = 0; i < side; i++) {
                sum += first[(size_t)i * step];
            }
            for (int i = 0; i < length; i++) {
                float own = first[(size_t)i * step];
                first[(size_t)i * step] = (float)sum;
                sum += (i + side < length ? first[(size_t)(i + side) * step] : 0) - (double)own;
            }
        }
    }
}

/* Tells whether the pixel is in a square of that side that all turns the same way. */
static bool is_coarse(const video *clip, const int8_t *turns, int at, int side) {
    for (int corner = 0; corner < side * side; corner++) {
        int left = at % clip->width - corner % side;
        int top = at / clip->width - corner / side;
        bool same =
            left >= 0 && top >= 0 && left + side <= clip->width && top + side <= clip->height;
        for (int i = 0; same && i < side * side; i++) {
            same = turns[(top + i / side) * clip->width + left + i % side] == turns[at];
        }
        if (same) {
            return true;
        }
    }
    return false;
}

static bool is_too_often(trace *pixel, int frame) {
    pixel->count += pixel->heading != pixel->counted_heading;
    pixel->counted_heading = pixel->heading;
    pixel->frames[pixel->count % TOO_MANY] = frame;
    return pixel->count >= TOO_MANY && frame - pixel->frames[(pixel->count + 1) % TOO_MANY] <= RATE;
}

/* Gives a plane for each channel, as the means of squares of that side. */
static void read_frame(const video *clip, int frame, int blur, float *planes) {
    size_t count = (size_t)clip->width * (size_t)clip->height;
    float linear[256];
    for (int i = 0; i < 256; i++) {
        double value = i / 255.0;
        value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        linear[i] = (float)(value / (blur * blur));
    }
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t i = 0; i < count; i++) {
            planes[channel * count + i] =
                linear[clip->pixels[4 * ((size_t)frame * count + i) + channel]];
        }
        if (blur > 1) {
            sum_boxes(planes + channel * count, clip->width, clip->height, blur, blur);
        }
    }
}

/* Gives the direction of each pixel's transition in that frame, or 0. */
static void find_turns(const video *clip, int frame, int blur, const flash_kind *kind,
                       trace *traces, int8_t *turns) {
    size_t count = (size_t)clip->width * (size_t)clip->height;
    float *planes = calloc(3 * count, sizeof *planes);
    read_frame(clip, frame, blur, planes);
    for (size_t i = 0; i < count; i++) {
        colour now = {planes[i], planes[count + i], planes[2 * count + i]};
        if (frame == 0) {
            traces[i].peak = traces[i].valley = now;
        }
        turns[i] = (int8_t)follow(&traces[i], now, kind);
    }
    free(planes);
}

/* A pattern is exempt only if it is fine and also balanced. It is not balanced where the mean over
 * two degrees changes with it. */
static double worst_share(const video *clip, const flash_kind *kind) {
    /* A field of 341 of 1024 pixels is 10 degrees wide. */
    double degree = sqrt(clip->width * clip->height / (1024.0 * 768)) * 34.1;
    int fine = (int)ceil(0.1 * degree);
    int blur = (int)(2 * degree);
    int across = clip->width / 3;
    int down = clip->height / 3;
    int count = clip->width * clip->height;
    trace *traces = calloc(2 * (size_t)count, sizeof *traces);
    int8_t *turns = calloc(2, (size_t)count);
    int8_t *mean_turns = turns + count;
    float *flashes = calloc((size_t)count, sizeof *flashes);
    float worst = 0;
    for (int frame = 0; frame < clip->frames; frame++) {
        find_turns(clip, frame, 1, kind, traces, turns);
        if (fine > 1) {
            find_turns(clip, frame, blur, kind, traces + count, mean_turns);
        }
        for (int i = 0; i < count; i++) {
            int left = i % clip->width > blur / 2 ? i % clip->width - blur / 2 : 0;
            int top = i / clip->width > blur / 2 ? i / clip->width - blur / 2 : 0;
            bool counts = turns[i] != 0 &&
                          (mean_turns[top * clip->width + left] == turns[i] ||
                           is_coarse(clip, turns, i, fine)) &&
                          is_too_often(&traces[i], frame);
            flashes[i] = counts ? 1.0F : 0.0F;
        }
        sum_boxes(flashes, clip->width, clip->height, across, down);
        for (int i = 0; i < count; i++) {
            worst = flashes[i] > worst ? flashes[i] : worst;
        }
    }
    free(flashes);
    free(turns);
    free(traces);
    return worst / (double)(across * down);
}

double wcag_flashing_share(const video *clip) {
    return fmax(worst_share(clip, &(flash_kind){luminance, is_general}),
                worst_share(clip, &(flash_kind){red_share, is_red}));
}

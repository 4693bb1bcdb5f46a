#include "scene/show/portrait.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Left alone, Life would keep a visitor's outline in ash for good. */
static const float WEAR_STARTS = 4, WEAR_ENDS = 8; /* seconds after a tile was marked */
static const double HOLES_A_SECOND = 15;           /* for each tile, on average */

enum {
    HOLE_RADIUS = 2,
    HOLE_SPREAD = 14,
    LEAST_MARKS = 2 /* fewer in a tile are noise */
};

static size_t tiles_of(const stage *ground) {
    return (size_t)ground->tile_columns * (size_t)ground->tile_rows;
}

viv_status portrait_open(portrait *likeness, const stage *ground, viv_error *error) {
    likeness->marks = malloc(tiles_of(ground));
    likeness->since_marked = malloc(tiles_of(ground) * sizeof *likeness->since_marked);
    if (likeness->marks == NULL || likeness->since_marked == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < tiles_of(ground); i++) {
        likeness->since_marked[i] = WEAR_ENDS;
    }
    return VIV_OK;
}

static void forget_frames(portrait *likeness) {
    viv_image_free(&likeness->grey);
    viv_image_free(&likeness->before);
    viv_bitmap_free(&likeness->cells);
}

void portrait_close(portrait *likeness) {
    forget_frames(likeness);
    free(likeness->marks);
    free(likeness->since_marked);
}

/* Against the last frame alone, motion would blink whenever a camera repeats one. */
static void remember(viv_image *before, const viv_image *grey) {
    uint8_t *restrict mean = before->pixels;
    const uint8_t *restrict latest = grey->pixels;
    for (size_t i = 0, count = grey->stride * (size_t)grey->height; i < count; i++) {
        mean[i] = (uint8_t)((3 * mean[i] + latest[i] + 2) / 4);
    }
}

/* An automatic level that wavered with every frame would make the whole picture flicker. */
static viv_binarize_options steadied(portrait *likeness) {
    viv_binarize_options method = likeness->method;
    int wanted = viv_binarize_level(&likeness->grey, &method);
    int change = wanted - likeness->level;
    bool jumps = method.has_level || wanted > UINT8_MAX || likeness->level > UINT8_MAX ||
                 abs(change) > 2 + wanted / 4;
    likeness->level += jumps ? change : (change > 1) - (change < -1);
    if (likeness->level <= UINT8_MAX) {
        method.has_level = true;
        method.level = likeness->level;
    }
    return method;
}

viv_status portrait_take(portrait *likeness, const stage *ground, const viv_image *frame,
                         viv_error *error) {
    viv_rect place = viv_image_fit(frame, ground->cells.area);
    if (memcmp(&place, &likeness->cells.area, sizeof place) != 0) {
        forget_frames(likeness);
        VIV_TRY(viv_image_new(&likeness->grey, (int)place.width, (int)place.height, error));
        VIV_TRY(viv_image_new(&likeness->before, (int)place.width, (int)place.height, error));
        VIV_TRY(viv_bitmap_new(&likeness->cells, place, error));
        viv_image_resample(&likeness->before, frame, likeness->mirrors); /* nothing has moved */
    } else {
        remember(&likeness->before, &likeness->grey);
    }
    viv_image_resample(&likeness->grey, frame, likeness->mirrors);
    viv_binarize_options method = steadied(likeness);
    return viv_binarize(&likeness->cells, &likeness->grey, &likeness->before, &method, error);
}

/* Restarts the wait of each tile that has the frame's cells, unless it is past `longest`. */
static void mark(portrait *likeness, stage *ground, float longest) {
    viv_bitmap_blit(&ground->figures, &likeness->cells, VIV_BLIT_OR);
    stage_count_tiles(&ground->figures, NULL, likeness->marks);
    for (size_t i = 0; i < tiles_of(ground); i++) {
        if (likeness->marks[i] >= LEAST_MARKS && likeness->since_marked[i] < longest) {
            likeness->since_marked[i] = 0;
        }
    }
}

void portrait_stamp(portrait *likeness, stage *ground) {
    viv_bitmap_blit(&ground->cells, &likeness->cells, VIV_BLIT_OR);
    mark(likeness, ground, INFINITY);
}

void portrait_linger(portrait *likeness, stage *ground) {
    mark(likeness, ground, WEAR_STARTS);
    viv_bitmap_blit(&ground->figures, &likeness->cells, VIV_BLIT_CLEAR);
}

/* Thicker in the middle, so that the worn ground has no edge. */
static double scatter(stage *ground, size_t tile) {
    double first = stage_random(ground, -HOLE_SPREAD, HOLE_SPREAD);
    return ((double)tile + 0.5) * STAGE_TILE + first +
           stage_random(ground, -HOLE_SPREAD, HOLE_SPREAD);
}

void portrait_wear(portrait *likeness, stage *ground, double seconds) {
    size_t columns = (size_t)ground->tile_columns;
    double owed = stage_random(ground, 0, 1);
    for (size_t i = 0; i < tiles_of(ground); i++) {
        float age = likeness->since_marked[i];
        if (age >= WEAR_ENDS) {
            continue;
        }
        likeness->since_marked[i] += (float)seconds;
        owed +=
            fmax(0, 2 * (age - WEAR_STARTS) / (WEAR_ENDS - WEAR_STARTS)) * HOLES_A_SECOND * seconds;
        int holes = (int)owed;
        owed -= holes;
        for (; holes > 0; holes--) {
            double x = scatter(ground, i % columns);
            double y = scatter(ground, i / columns);
            if (likeness->since_marked[stage_tile_at(ground, x, y)] >= WEAR_STARTS) {
                stage_disc(ground, x, y, HOLE_RADIUS, PAINT_DEAD);
            }
        }
    }
}

void portrait_preview(const portrait *likeness, viv_image *screen, viv_image *spare) {
    memset(screen->pixels, 0, screen->stride * (size_t)screen->height);
    if (likeness->grey.pixels == NULL || screen->width < 2) {
        return;
    }
    viv_rect area = likeness->cells.area;
    viv_image cells = viv_image_part(spare, area);
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            cells.pixels[(size_t)y * cells.stride + (size_t)x] =
                viv_bitmap_get(&likeness->cells, area.x + x, area.y + y) ? UINT8_MAX : 0;
        }
    }
    for (int64_t side = 0; side < 2; side++) {
        viv_rect half = {side * (screen->width / 2), 0, screen->width / 2, screen->height};
        viv_image part = viv_image_part(screen, viv_image_fit(&cells, half));
        viv_image_resample(&part, side == 0 ? &likeness->grey : &cells, false);
    }
}

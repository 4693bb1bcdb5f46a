#include "scene/show/show.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/show/critters.h"
#include "scene/show/cursor.h"
#include "scene/show/gardener.h"
#include "scene/show/metronome.h"
#include "scene/show/portrait.h"

#include <stdio.h>
#include <stdlib.h>

static const double CAMERA_LOST_SECONDS = 2;
static const double POSE_SECONDS = 1.5;           /* that a shot stands still, to be recognised */
static const double LONGEST_FRAME_SECONDS = 0.25; /* time lost beyond it is not made up */
/* Life is dimmed behind the camera's own cells, or it would drown a face. */
static const double VEIL = 0.7, VEIL_SECONDS = 0.5;
static const double LEAST_SHOT = 0.001; /* the share of cells below which nobody is there */

enum {
    CAMERA_ROWS = 270,
    CRITTER_ROWS = 216,
    LEAST_SCALE = 2,
    LEVEL_STEP = 1,
    THRESHOLD_STEP = 4
};

struct show {
    show_options options;
    stage ground;
    herd critters;
    gardener keeper;
    portrait likeness;
    cursor hand;
    metronome generations, shots;
    double now, last_seen, posed_until;
    bool wants_shot;
    viv_image preview, spare;
    picture frame;
};

const char *show_feeding_name(int index) {
    static const char *const names[FEED_COUNT] = {"add", "replace", "button"};
    return index >= 0 && index < FEED_COUNT ? names[index] : NULL;
}

static viv_status set_up(show *scene, int width, int height, viv_error *error) {
    const show_options *options = &scene->options;
    int rows = options->has_camera ? CAMERA_ROWS : CRITTER_ROWS;
    int scale = options->scale != 0
                    ? options->scale
                    : (int)viv_max((viv_min(width, height) + rows / 2) / rows, LEAST_SCALE);
    int columns = (int)viv_divide_up(width, scale);
    rows = (int)viv_divide_up(height, scale);
    VIV_TRY(stage_open(&scene->ground, columns, rows, options->rule, &options->engine, error));
    VIV_TRY(portrait_open(&scene->likeness, &scene->ground, error));
    VIV_TRY(viv_image_new(&scene->preview, columns, rows, error));
    VIV_TRY(viv_image_new(&scene->spare, columns, rows, error));
    scene->ground.random.seed = options->seed;
    herd_gather(&scene->critters, &scene->ground);
    scene->hand = (cursor){.x = columns / 2.0, .y = rows / 2.0};
    scene->frame =
        (picture){.view = {.width = width, .height = height, .scale = scale},
                  .colours = options->colours,
                  .veil = options->has_camera && options->feeding == FEED_ADD ? (float)VEIL : 0,
                  .columns = columns,
                  .rows = rows,
                  .shades = {.width = columns, .height = rows, .pixels = scene->preview.pixels}};
    return VIV_OK;
}

viv_status show_new(show **scene, const show_options *options, int width, int height, double now,
                    viv_error *error) {
    show *made = malloc(sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *made = (show){.options = *options,
                   .likeness = {.method = options->method, .mirrors = options->mirrors},
                   .generations = {now, 1 / options->rate, 0},
                   .shots = {now, options->replace_seconds, 0},
                   .now = now,
                   .last_seen = now};
    viv_status status = set_up(made, width, height, error);
    if (status != VIV_OK) {
        show_free(made);
        return status;
    }
    *scene = made;
    return VIV_OK;
}

void show_free(show *scene) {
    if (scene != NULL) {
        stage_close(&scene->ground);
        portrait_close(&scene->likeness);
        viv_image_free(&scene->preview);
        viv_image_free(&scene->spare);
        free(scene);
    }
}

viv_status show_see(show *scene, const viv_image *frame, double now, viv_error *error) {
    scene->last_seen = now;
    return portrait_take(&scene->likeness, &scene->ground, frame, error);
}

bool show_has_critters(const show *scene) {
    return !scene->options.has_camera || scene->now - scene->last_seen > CAMERA_LOST_SECONDS;
}

/* Returns whether the camera's cells are on the stage. */
static bool feed(show *scene) {
    stage *ground = &scene->ground;
    portrait *likeness = &scene->likeness;
    show_feeding feeding = scene->options.feeding;
    if (show_has_critters(scene) || likeness->grey.pixels == NULL) {
        return false;
    }
    if (feeding == FEED_REPLACE && metronome_take(&scene->shots, scene->now) > 0) {
        scene->wants_shot |= (double)viv_bitmap_population(&likeness->cells) >=
                             LEAST_SHOT * ground->width * ground->height;
    }
    if (scene->wants_shot) {
        viv_bitmap_clear(&ground->cells);
        double longest = feeding == FEED_REPLACE ? scene->shots.period / 3 : POSE_SECONDS;
        scene->posed_until = feeding == FEED_ADD ? 0 : scene->now + fmin(POSE_SECONDS, longest);
        scene->keeper = (gardener){0};
    }
    if (scene->wants_shot || feeding == FEED_ADD) {
        portrait_stamp(likeness, ground);
    } else {
        portrait_linger(likeness, ground);
    }
    return feeding == FEED_ADD;
}

static void compose(show *scene, bool veiled, double seconds) {
    picture *frame = &scene->frame;
    double change = (veiled ? VEIL : -VEIL) * seconds / VEIL_SECONDS;
    frame->veil = (float)fmax(0, fmin(frame->veil + change, VEIL));
    frame->cells = scene->ground.cells;
    frame->ghost = scene->ground.figures;
    frame->restarts = frame->is_photo;
    frame->is_photo = scene->options.previews;
    frame->has_ghost = !frame->is_photo;
    frame->source = frame->is_photo ? PICTURE_SHADES : PICTURE_BITS;
    if (frame->is_photo) {
        portrait_preview(&scene->likeness, &scene->preview, &scene->spare);
    }
}

viv_status show_advance(show *scene, double now, viv_error *error) {
    stage *ground = &scene->ground;
    double seconds = fmax(0, fmin(now - scene->now, LONGEST_FRAME_SECONDS));
    int64_t due = viv_min(metronome_take(&scene->generations, now),
                          (int64_t)ceil(LONGEST_FRAME_SECONDS * scene->options.rate));
    bool posing = now < scene->posed_until;
    scene->now = now;
    scene->frame.aged = due > 0 && !posing;
    if (scene->frame.aged) {
        VIV_TRY(stage_step(ground, due, error));
    }
    viv_bitmap_clear(&ground->figures);
    if (!posing) {
        gardener_tend(&scene->keeper, ground, seconds);
        portrait_wear(&scene->likeness, ground, seconds);
    }
    bool veiled = feed(scene);
    scene->wants_shot = false;
    if (show_has_critters(scene)) {
        herd_roam(&scene->critters, ground, seconds);
    }
    cursor_move(&scene->hand, ground, seconds);
    compose(scene, veiled, seconds);
    return VIV_OK;
}

const picture *show_picture(const show *scene) {
    return &scene->frame;
}

static int level_of(const portrait *likeness) {
    return (int)viv_min(likeness->method.has_level ? likeness->method.level : likeness->level,
                        UINT8_MAX);
}

void show_caption(const show *scene, overlay *layer) {
    const viv_binarize_options *method = &scene->likeness.method;
    const camera *view = &scene->frame.view;
    overlay_metrics size = layer->metrics;
    if (!scene->options.previews) {
        return;
    }
    char settings[OVERLAY_TEXT_SIZE];
    char interval[32] = "";
    if (scene->options.feeding == FEED_REPLACE) {
        snprintf(interval, sizeof interval, ":%g", scene->options.replace_seconds);
    }
    snprintf(settings, sizeof settings, "--binarize %s:%d%s  --feed %s%s%s",
             viv_binarize_name(method->method), level_of(&scene->likeness),
             method->has_level ? "" : " (automatic)",
             show_feeding_name((int)scene->options.feeding), interval,
             show_has_critters(scene) ? "  No picture from the camera" : "");
    int top = view->height - 2 * (size.line + size.padding);
    int room = view->width / size.character;
    overlay_box(layer, BOX_PANEL, (pixel_rect){0, top, view->width, view->height - top});
    overlay_text(layer, TEXT_ACCENT, size.line, top + size.padding, room, settings);
    overlay_text(layer, TEXT_DIM, size.line, top + size.padding + size.line, room,
                 "M mode   + - level   A automatic   F feed   Tab show   Esc quit");
}

static void change_level(portrait *likeness, int direction) {
    viv_binarize_options *method = &likeness->method;
    int step = method->method == VIV_BINARIZE_THRESHOLD ? THRESHOLD_STEP : LEVEL_STEP;
    method->level = (int)viv_clamp(level_of(likeness) + direction * step, 0, UINT8_MAX);
    method->has_level = true;
}

viv_status show_act(show *scene, show_action action, viv_error *error) {
    viv_binarize_options *method = &scene->likeness.method;
    switch (action) {
    case SHOW_DROP:
        return cursor_drop(&scene->hand, &scene->ground, error);
    case SHOW_CLEAR:
        viv_bitmap_clear(&scene->ground.cells);
        scene->keeper = (gardener){0};
        break;
    case SHOW_NEXT_METHOD:
        method->method = (method->method + 1) % VIV_BINARIZE_COUNT;
        /* A level means something else to each, and the one given must survive a visitor. */
        method->has_level =
            method->method == scene->options.method.method && scene->options.method.has_level;
        method->level = scene->options.method.level;
        break;
    case SHOW_SHOOT:
        scene->wants_shot = true;
        break;
    case SHOW_NEXT_FEEDING:
        scene->options.feeding = (scene->options.feeding + 1) % FEED_COUNT;
        break;
    case SHOW_RAISE_LEVEL:
    case SHOW_LOWER_LEVEL:
        change_level(&scene->likeness, action == SHOW_RAISE_LEVEL ? 1 : -1);
        break;
    case SHOW_AUTOMATIC_LEVEL:
        method->has_level = false;
        break;
    case SHOW_TOGGLE_PREVIEW:
        scene->options.previews = scene->options.has_camera && !scene->options.previews;
        break;
    }
    return VIV_OK;
}

void show_steer(show *scene, double right, double down, bool drawing) {
    scene->hand.right = right;
    scene->hand.down = down;
    scene->hand.drawing = drawing;
}

#include "scene/show/show.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/show/capture.h"
#include "scene/show/critter_drawing.h"
#include "scene/show/cursor.h"
#include "scene/show/seeder.h"
#include "scene/show/ticker.h"

#include <stdio.h>
#include <stdlib.h>

static const double CAMERA_LOST_SECONDS = 2;
static const double FREEZE_SECONDS = 1.5; /* A shot stands still for this long, to be recognised. */
/* Time that is lost beyond this is not made up. */
static const double LONGEST_FRAME_SECONDS = 0.25;
/* Life is dimmed behind the camera's own cells, or it would drown a face. */
static const double DIMMING = 1, DIMMING_SECONDS = 0.5;
/* A shot with a smaller share of live cells shows nobody. */
static const double LEAST_SHOT = 0.001;

enum {
    CAMERA_ROWS = 270,
    CRITTER_ROWS = 216,
    LEAST_SCALE = 2,
    LEVEL_STEP = 1,
    THRESHOLD_STEP = 4
};

struct show {
    show_options options;
    torus torus;
    critter_list critters;
    stroke_list strokes;
    seeder seeder;
    capture capture;
    cursor cursor;
    ticker generations, shots;
    double now, last_seen, frozen_until;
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
    VIV_TRY(torus_open(&scene->torus, columns, rows, !options->has_camera, options->rule,
                       &options->engine, error));
    VIV_TRY(capture_open(&scene->capture, &scene->torus, error));
    VIV_TRY(viv_image_new(&scene->preview, columns, rows, error));
    VIV_TRY(viv_image_new(&scene->spare, columns, rows, error));
    scene->torus.random.seed = options->seed;
    scene->cursor = (cursor){.x = columns / 2.0, .y = rows / 2.0};
    scene->frame = (picture){
        .view = {.width = width, .height = height, .scale = scale},
        .colours = theme_or_default(options->colours),
        .dimming = options->has_camera && options->feeding == FEED_ADD ? (float)DIMMING : 0,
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
                   .capture = {.settings = options->capture,
                               .method = options->method,
                               .mirrors = options->mirrors},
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
        torus_close(&scene->torus);
        capture_close(&scene->capture);
        viv_image_free(&scene->preview);
        viv_image_free(&scene->spare);
        VIV_FREE_LIST(&scene->strokes);
        free(scene);
    }
}

viv_status show_see(show *scene, const viv_image *frame, double now, viv_error *error) {
    scene->last_seen = now;
    return capture_take(&scene->capture, &scene->torus, frame, now, error);
}

bool show_has_critters(const show *scene) {
    return !scene->options.has_camera || scene->now - scene->last_seen > CAMERA_LOST_SECONDS;
}

/* Adds the camera's cells if they are due. Gives true if Life should be dimmed behind them. */
static bool feed(show *scene) {
    torus *grid = &scene->torus;
    capture *seen = &scene->capture;
    show_feeding feeding = scene->options.feeding;
    if (show_has_critters(scene) || seen->grey.pixels == NULL) {
        return false;
    }
    if (feeding == FEED_REPLACE && ticker_take(&scene->shots, scene->now) > 0) {
        scene->wants_shot |=
            (double)viv_bitmap_population(&seen->cells) >= LEAST_SHOT * grid->width * grid->height;
    }
    if (scene->wants_shot) {
        viv_bitmap_clear(&grid->cells);
        double longest = feeding == FEED_REPLACE ? scene->shots.period / 3 : FREEZE_SECONDS;
        scene->frozen_until = feeding == FEED_ADD ? 0 : scene->now + fmin(FREEZE_SECONDS, longest);
        scene->seeder = (seeder){0};
    }
    if (scene->wants_shot || feeding == FEED_ADD) {
        capture_draw(seen, grid);
    } else {
        capture_hold(seen, grid);
    }
    return feeding == FEED_ADD;
}

static viv_status move_critters(show *scene, double seconds, viv_error *error) {
    scene->strokes.count = 0;
    if (show_has_critters(scene)) {
        critter_list_fit(&scene->critters, &scene->torus, &scene->options.critters);
        critter_list_move(&scene->critters, &scene->torus, seconds);
        VIV_TRY(critter_list_draw(&scene->critters, &scene->torus, scene->frame.view.scale, true,
                                  &scene->strokes, error));
    }
    return VIV_OK;
}

static void update_picture(show *scene, bool dims, double seconds) {
    picture *frame = &scene->frame;
    double change = (dims ? DIMMING : -DIMMING) * seconds / DIMMING_SECONDS;
    frame->dimming = (float)fmax(0, fmin(frame->dimming + change, DIMMING));
    frame->cells = scene->torus.cells;
    frame->foreground = scene->torus.foreground;
    frame->restarts = frame->is_photo;
    frame->is_photo = scene->options.previews;
    frame->has_foreground = !frame->is_photo;
    frame->source = frame->is_photo ? PICTURE_SHADES : PICTURE_BITS;
    if (frame->is_photo) {
        capture_preview(&scene->capture, &scene->preview, &scene->spare);
    }
}

viv_status show_advance(show *scene, double now, viv_error *error) {
    torus *grid = &scene->torus;
    double seconds = fmax(0, fmin(now - scene->now, LONGEST_FRAME_SECONDS));
    int64_t due = viv_min(ticker_take(&scene->generations, now),
                          (int64_t)ceil(LONGEST_FRAME_SECONDS * scene->options.rate));
    bool is_frozen = now < scene->frozen_until;
    scene->now = now;
    scene->frame.aged = due > 0 && !is_frozen;
    if (scene->frame.aged) {
        VIV_TRY(torus_step(grid, due, error));
    }
    viv_bitmap_clear(&grid->foreground);
    if (!is_frozen) {
        seeder_update(&scene->seeder, grid, seconds);
        capture_erode(&scene->capture, grid, seconds);
    }
    bool dims = feed(scene);
    scene->wants_shot = false;
    VIV_TRY(move_critters(scene, seconds, error));
    cursor_move(&scene->cursor, grid, seconds);
    update_picture(scene, dims, seconds);
    return VIV_OK;
}

const picture *show_picture(const show *scene) {
    return &scene->frame;
}

const stroke_list *show_strokes(const show *scene) {
    return &scene->strokes;
}

static int level_of(const capture *seen) {
    return (int)viv_min(seen->method.has_level ? seen->method.level : seen->level, UINT8_MAX);
}

void show_caption(const show *scene, overlay *layer) {
    const viv_binarize_options *method = &scene->capture.method;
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
             viv_binarize_name(method->method), level_of(&scene->capture),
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

static void change_level(capture *seen, int direction) {
    viv_binarize_options *method = &seen->method;
    int step = method->method == VIV_BINARIZE_THRESHOLD ? THRESHOLD_STEP : LEVEL_STEP;
    method->level = (int)viv_clamp(level_of(seen) + direction * step, 0, UINT8_MAX);
    method->has_level = true;
}

viv_status show_act(show *scene, show_action action, viv_error *error) {
    viv_binarize_options *method = &scene->capture.method;
    switch (action) {
    case SHOW_DROP:
        return cursor_drop(&scene->cursor, &scene->torus, error);
    case SHOW_CLEAR:
        viv_bitmap_clear(&scene->torus.cells);
        scene->seeder = (seeder){0};
        break;
    case SHOW_NEXT_METHOD:
        method->method = (method->method + 1) % VIV_BINARIZE_COUNT;
        /* Each method reads a level differently, so the user's level is for their method alone. */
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
        change_level(&scene->capture, action == SHOW_RAISE_LEVEL ? 1 : -1);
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
    scene->cursor.right = right;
    scene->cursor.down = down;
    scene->cursor.drawing = drawing;
}

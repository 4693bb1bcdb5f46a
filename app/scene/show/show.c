#include "scene/show/show.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/picture_states.h"
#include "scene/show/capture.h"
#include "scene/show/critter_drawing.h"
#include "scene/show/cursor.h"
#include "scene/show/preview.h"
#include "scene/show/seeder.h"
#include "scene/show/ticker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double CAMERA_LOST_SECONDS = 2;
static const double FIRST_SHOT_SECONDS = 1.5; /* By then a visitor has been told from the room. */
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
    LEAST_SCALE = 2
};

struct show {
    show_options options;
    preview panel;
    int width, height; /* of the screen */
    ticker generations, shots;
    booth booth;
    double now, last_seen, frozen_until;
    bool wants_shot;

    /* These start again when the screen's size, its rotation or the rule changes. */
    torus torus;
    critter_list critters;
    stroke_list strokes;
    seeder seeder;
    capture capture;
    cursor cursor;
    viv_image preview, spare;
    picture frame;
};

static void close_grid(show *scene) {
    torus_close(&scene->torus);
    capture_close(&scene->capture);
    viv_image_free(&scene->preview);
    viv_image_free(&scene->spare);
    VIV_FREE_LIST(&scene->strokes);
    free(scene->frame.state_colours);
    memset(&scene->torus, 0, sizeof *scene - offsetof(show, torus));
}

static viv_status open_grid(show *scene, int width, int height, viv_error *error) {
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
        .rule = options->rule,
        .dimming = options->has_camera && options->feeding == FEED_ADD ? (float)DIMMING : 0,
        .columns = columns,
        .rows = rows,
        .shades = {.width = columns, .height = rows, .pixels = scene->preview.pixels}};
    return VIV_OK;
}

static void set_period(ticker *clock, double period, double now) {
    if (clock->period != period) {
        *clock = (ticker){now, period, 0};
    }
}

/* Brings the parts in line with the screen's size and the settings, which change at any time. */
static viv_status follow_settings(show *scene, viv_error *error) {
    const show_options *options = &scene->options;
    int width = options->turns % 2 == 0 ? scene->width : scene->height;
    int height = options->turns % 2 == 0 ? scene->height : scene->width;
    if (width != scene->frame.view.width || height != scene->frame.view.height ||
        !viv_rule_equal(options->rule, scene->frame.rule)) {
        close_grid(scene);
        VIV_TRY(open_grid(scene, width, height, error));
    }
    scene->frame.turns = options->turns;
    scene->frame.colours = theme_or_default(options->colours);
    scene->capture.settings = options->capture;
    /* Dark cells must stand for dark parts, or a face would be a negative. */
    scene->capture.settings.inverts ^= theme_is_light(&scene->frame.colours);
    scene->capture.method = options->method;
    scene->capture.mirrors = options->mirrors;
    set_period(&scene->generations, 1 / options->rate, scene->now);
    set_period(&scene->shots, options->replace_seconds, scene->now);
    return VIV_OK;
}

viv_status show_new(show **scene, const show_options *options, int width, int height, double now,
                    viv_error *error) {
    show *made = malloc(sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *made =
        (show){.options = *options, .width = width, .height = height, .now = now, .last_seen = now};
    preview_start(&made->panel, &made->options);
    viv_status status = follow_settings(made, error);
    if (status != VIV_OK) {
        show_free(made);
        return status;
    }
    *scene = made;
    return VIV_OK;
}

void show_free(show *scene) {
    if (scene != NULL) {
        close_grid(scene);
        free(scene);
    }
}

void show_resize(show *scene, int width, int height) {
    scene->width = width;
    scene->height = height;
}

show_options *show_settings(show *scene) {
    return &scene->options;
}

viv_status show_see(show *scene, const viv_image *frame, double now, viv_error *error) {
    scene->last_seen = now;
    VIV_TRY(follow_settings(scene, error));
    VIV_TRY(capture_take(&scene->capture, &scene->torus, frame, now, error));
    if (scene->capture.has_restarted) {
        scene->shots = (ticker){now + FIRST_SHOT_SECONDS, scene->shots.period, 0};
    }
    return VIV_OK;
}

static bool has_lost_camera(const show *scene) {
    return scene->options.has_camera && scene->now - scene->last_seen > CAMERA_LOST_SECONDS;
}

static bool previews(const show *scene, setting_view view) {
    return scene->options.previews && scene->panel.selected->view == view;
}

bool show_has_critters(const show *scene) {
    return !scene->options.has_camera || has_lost_camera(scene) ||
           previews(scene, SEEN_IN_CRITTERS);
}

static bool has_visitor(const show *scene) {
    const torus *grid = &scene->torus;
    return (double)viv_bitmap_population(&scene->capture.cells) >=
           LEAST_SHOT * grid->width * grid->height;
}

/* Gives the seconds for which a shot that is due now stands still, or a negative number. */
static double due_shot(show *scene, double seconds) {
    const show_options *options = &scene->options;
    bool is_due = scene->wants_shot;
    double hold = options->feeding == FEED_ADD ? 0 : FREEZE_SECONDS;
    if (options->feeding == FEED_REPLACE) {
        is_due |= ticker_take(&scene->shots, scene->now) > 0 && has_visitor(scene);
        hold = fmin(hold, scene->shots.period / 3);
    } else if (options->feeding == FEED_BOOTH) {
        is_due = booth_advance(&scene->booth, &options->booth, seconds, has_visitor(scene), is_due);
        hold = options->booth.hold;
    }
    return is_due ? hold : -1;
}

/* Adds the camera's cells if they are due. Gives true if Life should be dimmed behind them. */
static bool feed(show *scene, double seconds) {
    torus *grid = &scene->torus;
    capture *seen = &scene->capture;
    show_feeding feeding = scene->options.feeding;
    bool is_seen = !show_has_critters(scene) && seen->grey.pixels != NULL;
    if (!is_seen || feeding != FEED_BOOTH) {
        scene->frozen_until = scene->booth.stage == BOOTH_PORTRAIT ? 0 : scene->frozen_until;
        scene->booth = (booth){0};
    }
    if (!is_seen) {
        return false;
    }
    double hold = due_shot(scene, seconds);
    /* A countdown has the mirror alone, with no Life, so that visitors see what they will get. */
    if (hold >= 0 || scene->booth.stage == BOOTH_COUNTDOWN) {
        torus_clear(grid);
        scene->frozen_until = scene->now + hold;
        scene->seeder = (seeder){0};
    }
    bool is_mirror =
        feeding == FEED_ADD || (feeding == FEED_BOOTH && scene->booth.stage < BOOTH_PORTRAIT);
    if (hold >= 0 || is_mirror) {
        capture_draw(seen, grid);
    } else {
        capture_hold(seen, grid);
    }
    if (scene->booth.stage == BOOTH_PORTRAIT) {
        viv_bitmap_blit(&grid->foreground, &grid->cells, VIV_BLIT_OR);
        scene->frame.restarts = hold >= 0; /* Or the mirror's trails would stand still with it. */
    } else if (scene->booth.stage == BOOTH_ALIVE) {
        scene->frame.dimming = 0; /* Or the portrait would darken as it wakes. */
    }
    return is_mirror || scene->booth.stage == BOOTH_PORTRAIT;
}

static viv_status move_critters(show *scene, double seconds, viv_error *error) {
    scene->strokes.count = 0;
    if (show_has_critters(scene)) {
        critter_list_fit(&scene->critters, &scene->torus, &scene->options.critters);
        critter_list_move(&scene->critters, &scene->torus, seconds);
        VIV_TRY(critter_list_draw(&scene->critters, &scene->torus, scene->frame.view.scale,
                                  &scene->frame.colours, &scene->strokes, error));
    }
    return VIV_OK;
}

static viv_status update_picture(show *scene, bool dims, double seconds, viv_error *error) {
    picture *frame = &scene->frame;
    double change = (dims ? DIMMING : -DIMMING) * seconds / DIMMING_SECONDS;
    frame->dimming = (float)fmax(0, fmin(frame->dimming + change, DIMMING));
    frame->restarts |= frame->is_photo || frame->cells.words == NULL;
    frame->cells = scene->torus.cells;
    frame->foreground = scene->torus.foreground;
    frame->is_photo = previews(scene, SEEN_IN_CAMERA);
    frame->has_foreground = !frame->is_photo;
    frame->source = frame->is_photo ? PICTURE_SHADES : PICTURE_BITS;
    frame->has_states = false;
    if (frame->is_photo) {
        capture_preview(&scene->capture, &scene->preview, &scene->spare);
    } else if (scene->torus.states.cells != NULL) {
        torus_update_states(&scene->torus);
        VIV_TRY(picture_start_states(frame, error));
        picture_add_states(frame, &scene->torus.states);
    }
    return VIV_OK;
}

viv_status show_advance(show *scene, double now, viv_error *error) {
    VIV_TRY(follow_settings(scene, error));
    torus *grid = &scene->torus;
    double seconds = fmax(0, fmin(now - scene->now, LONGEST_FRAME_SECONDS));
    int64_t due = viv_min(ticker_take(&scene->generations, now),
                          (int64_t)ceil(LONGEST_FRAME_SECONDS * scene->options.rate));
    bool is_frozen = now < scene->frozen_until;
    due = booth_slow_down(&scene->booth, due);
    scene->now = now;
    scene->frame.restarts = false;
    scene->frame.aged = due > 0 && !is_frozen;
    if (scene->frame.aged) {
        VIV_TRY(torus_step(grid, due, error));
    }
    viv_bitmap_clear(&grid->foreground);
    if (!is_frozen) {
        seeder_update(&scene->seeder, grid, seconds);
        capture_erode(&scene->capture, grid, seconds);
    }
    bool dims = feed(scene, seconds);
    scene->panel.level = (int)viv_min(scene->capture.level, UINT8_MAX);
    scene->wants_shot = false;
    VIV_TRY(move_critters(scene, seconds, error));
    cursor_move(&scene->cursor, grid, seconds);
    return update_picture(scene, dims, seconds, error);
}

const picture *show_picture(const show *scene) {
    return &scene->frame;
}

const stroke_list *show_strokes(const show *scene) {
    return &scene->strokes;
}

void show_titles(const show *scene, title titles[SHOW_TITLES]) {
    const picture *frame = &scene->frame;
    int width = frame->view.width;
    int height = frame->view.height;
    int line = (int)viv_min(width, height) / 14;
    int number = frame->is_photo ? 0 : booth_number(&scene->booth, &scene->options.booth);
    titles[0] = (title){.place = {line, height - 3 * line, width - 2 * line, 5 * line / 2},
                        .size = line,
                        .colour = frame->colours.camera,
                        .backing = frame->colours.background};
    titles[1] = titles[0];
    memcpy(titles[0].text, scene->options.caption, TITLE_TEXT_SIZE);
    /* The countdown keeps clear of a face in the middle, and of the preview's panel. */
    titles[1].place = (pixel_rect){width - 6 * line, height - 9 * line, 6 * line, 6 * line};
    titles[1].size = 4 * line;
    if (number > 0) {
        snprintf(titles[1].text, TITLE_TEXT_SIZE, "%d", number);
    }
}

void show_panel(const show *scene, overlay *layer) {
    if (scene->options.previews) {
        preview_draw(&scene->panel, scene->frame.view.width, scene->frame.view.height,
                     has_lost_camera(scene) ? "No picture from the camera" : NULL, layer);
    }
}

viv_status show_act(show *scene, show_action action, viv_error *error) {
    switch (action) {
    case SHOW_DROP:
        return cursor_drop(&scene->cursor, &scene->torus, error);
    case SHOW_CLEAR:
        torus_clear(&scene->torus);
        scene->seeder = (seeder){0};
        break;
    case SHOW_NEXT_RULE:
        preview_adjust(&scene->panel, setting_named("rule"), 1);
        break;
    case SHOW_NEXT_METHOD:
        preview_adjust(&scene->panel, setting_named("binarize"), 1);
        break;
    case SHOW_SHOOT:
        scene->wants_shot = true;
        break;
    case SHOW_NEXT_FEEDING:
        preview_adjust(&scene->panel, setting_named("feed"), 1);
        break;
    case SHOW_RAISE_LEVEL:
    case SHOW_LOWER_LEVEL:
        preview_adjust(&scene->panel, setting_named("level"), action == SHOW_RAISE_LEVEL ? 1 : -1);
        break;
    case SHOW_AUTOMATIC_LEVEL:
        preview_clear_level(&scene->panel);
        break;
    case SHOW_TOGGLE_PREVIEW:
        scene->options.previews = !scene->options.previews;
        break;
    }
    return VIV_OK;
}

bool show_press(show *scene, int key) {
    return preview_press(&scene->panel, key);
}

bool show_may_quit(show *scene) {
    return preview_may_quit(&scene->panel);
}

bool show_is_typing(const show *scene) {
    return scene->panel.is_typing;
}

void show_type(show *scene, const char *text) {
    preview_type(&scene->panel, text);
}

void show_steer(show *scene, double right, double down, bool drawing) {
    scene->cursor.right = right;
    scene->cursor.down = down;
    scene->cursor.drawing = drawing;
}

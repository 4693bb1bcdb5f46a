/* The player: its clock, its input and its frames. */
#include "web.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    USUAL_SCALE = 4,
    USUAL_RATE = 30,
    /* A module has 2 GiB at most, and a load holds two universes beside three histories. */
    MEMORY_BUDGET = 512 << 20
};

/* The overlay is laid out, but never drawn. */
static const overlay_metrics NO_LETTERS = {1, 1, 0};

player *web_player;

static void copy(void *context, const char *text) {
    (void)context;
    tell_text("copied", text);
}

bool web_start(int width, int height, double density, double seed, bool paused) {
    viv_error error;
    player_host host = {.copy = copy, .has_controls = true};
    player_options options = {.rule = viv_rule_life(),
                              .paused = paused,
                              .seed = (uint64_t)seed,
                              .usual_scale = (int)fmax(round(USUAL_SCALE * density), 1),
                              .rate = USUAL_RATE,
                              .engine = {.threads = 1, .limits.memory = MEMORY_BUDGET}};
    if (!web_ok(player_new(&web_player, &options, &host, width, height, NO_LETTERS, &error),
                &error)) {
        return false;
    }
    web_advance(0);
    return true;
}

void web_resize(int width, int height) {
    player_resize(web_player, width, height, NO_LETTERS);
}

bool web_advance(double seconds) {
    double now = viv_now();
    player_advance(web_player, now, now + seconds);
    return remote_is_behind(web_player);
}

bool web_draw(bool forced) {
    viv_error error;
    const overlay *layer = NULL;
    renderer *painter = display_renderer();
    if (!forced && !player_is_stale(web_player)) {
        return false;
    }
    const picture *frame = player_frame(web_player, &layer);
    if (painter != NULL && web_ok(renderer_update(painter, frame, &error), &error)) {
        renderer_set_gain(painter, 1);
        renderer_draw(painter, 0);
    }
    return true;
}

void web_key(int key, bool control, bool shift) {
    player_handle(
        web_player,
        &(input_event){.kind = INPUT_KEY, .key = key, .control = control, .shift = shift});
}

void web_pointer(input_kind kind, input_button button, int x, int y, int steps, bool shift,
                 bool holds_g) {
    player_handle(web_player, &(input_event){.kind = kind,
                                             .button = button,
                                             .x = x,
                                             .y = y,
                                             .steps = steps,
                                             .shift = shift,
                                             .holds_g = holds_g});
}

void web_set_running(bool running) {
    remote_set_running(web_player, running);
}

void web_set_rate(double rate) {
    remote_set_rate(web_player, rate);
}

void web_set_theme(theme colours) {
    remote_set_theme(web_player, colours);
}

bool web_set_rule(const char *rule, const char *grid) {
    return remote_set_rule(web_player, rule, grid);
}

bool web_look_at(const char *view) {
    viv_rect cells;
    char more = '\0';
    return sscanf(view, "%" SCNd64 ",%" SCNd64 ",%" SCNd64 ",%" SCNd64 "%c", &cells.x, &cells.y,
                  &cells.width, &cells.height, &more) == 4 &&
           remote_look_at(web_player, cells);
}

void web_answer(remote_reply reply) {
    remote_answer(web_player, reply);
}

/* The camera and the critters, always behind the flash limiter. The player waits meanwhile. */
#include "web.h"

#include "base/error.h"
#include "scene/show/flash.h"
#include "scene/show/settings.h"
#include "scene/show/ticker.h"

static show *scene;
static ticker frames;
static show_options chosen; /* These outlast a show. The rate is 0 until the first starts. */
/* One limiter lasts as long as the page, so that a restart or a resize forgets no flash. */
static flash_limiter *limiter;

void web_stop_show(void) {
    if (scene != NULL) {
        chosen = *show_settings(scene);
    }
    show_free(scene);
    scene = NULL;
}

bool web_start_show(bool has_camera, int width, int height, double seed) {
    viv_error error;
    double now = viv_now();
    web_stop_show();
    show_options options = chosen.rate > 0 ? chosen : show_default_options(has_camera);
    options.has_camera = has_camera;
    options.colours = player_status_of(web_player).colours;
    options.seed = (uint64_t)seed;
    options.engine.threads = 1;
    if (limiter == NULL && !web_ok(flash_limiter_new(&limiter, &error), &error)) {
        return false;
    }
    frames = (ticker){now, 1.0 / SHOW_FRAME_RATE, 0};
    return web_ok(show_new(&scene, &options, width, height, now, &error), &error);
}

bool web_see(uint8_t *pixels, int width, int height) {
    viv_error error;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        const uint8_t *colour = pixels + 4 * i;
        pixels[i] =
            (uint8_t)((77 * colour[0] + 150 * colour[1] + 29 * colour[2]) >> 8); /* BT.601 */
    }
    viv_image greys = {width, height, (size_t)width, pixels};
    return web_ok(show_see(scene, &greys, viv_now(), &error), &error);
}

void web_next_method(void) {
    show_act(scene, SHOW_NEXT_METHOD, NULL);
    result_text("name", viv_binarize_name(show_settings(scene)->method.method));
}

void web_next_rule(void) {
    setting_text name;
    show_act(scene, SHOW_NEXT_RULE, NULL);
    SETTING_RULE.write((setting_value){.options = show_settings(scene)}, name);
    result_text("name", name);
}

bool web_set_show_setting(const char *key, const char *value) {
    viv_error error;
    const setting *row = setting_named(key);
    return row != NULL && web_ok(row->kind->read(row, value, show_settings(scene), &error), &error);
}

void web_clear_show(void) {
    show_act(scene, SHOW_CLEAR, NULL);
}

static void draw_strokes(void *context, int turns) {
    (void)context;
    const camera *view = &show_picture(scene)->view;
    stroke_renderer_draw(display_strokes, show_strokes(scene), view->width, view->height, turns);
}

static viv_status draw(double now, viv_error *error) {
    bool holds = false;
    VIV_TRY(show_advance(scene, now, error));
    VIV_TRY(renderer_update(display, show_picture(scene), error));
    renderer_set_layer(display, draw_strokes, NULL);
    viv_status status = renderer_limit_flashes(display, limiter, now, &holds, error);
    renderer_draw(display, 0);
    renderer_set_layer(display, NULL, NULL);
    return status;
}

bool web_draw_show(void) {
    viv_error error;
    double now = viv_now();
    return display_strokes == NULL || ticker_take(&frames, now) == 0 ||
           web_ok(draw(now, &error), &error);
}

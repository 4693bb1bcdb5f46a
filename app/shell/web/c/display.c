/* The renderer, which comes and goes with the WebGL2 context. */
#include "web.h"

renderer *display;
stroke_renderer *display_strokes;

bool web_open_display(void) {
    viv_error error;
    return web_ok(renderer_new(&display, &error), &error) &&
           web_ok(stroke_renderer_new(&display_strokes, &error), &error);
}

void web_close_display(void) {
    renderer_free(display);
    stroke_renderer_free(display_strokes);
    display = NULL;
    display_strokes = NULL;
}

/* The renderer, which comes and goes with the WebGL2 context. */
#include "web.h"

static renderer *painter;

renderer *display_renderer(void) {
    return painter;
}

bool web_open_display(void) {
    viv_error error;
    return web_ok(renderer_new(&painter, &error), &error);
}

void web_close_display(void) {
    renderer_free(painter);
    painter = NULL;
}

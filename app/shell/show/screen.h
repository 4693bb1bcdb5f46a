/* The window that a show fills: one display, all of them, or xscreensaver's. */
#ifndef VIV_SHELL_SHOW_SCREEN_H
#define VIV_SHELL_SHOW_SCREEN_H

#include "shell/sdl.h"
#include "shell/show/console.h"
#include "shell/show/show_loop.h"

typedef struct screen {
    sdl_window sdl;
    screen_options options;
    bool spans;
    bool is_on_console, has_left_console;
    console console;
    double stays_until; /* Before this time, a switch to another console is an accident. */
} screen;

/* Calls `play` with the screen open. On a console, it is called again each time that the user comes
 * back from another one. The screen is closed meanwhile, so that the other can be seen and used. */
viv_status screen_run(screen *view, const screen_options *options, const viv_cancel *stop,
                      viv_status (*play)(void *context, viv_error *error), void *context,
                      viv_error *error);

/* Close the screen even if this fails. */
viv_status screen_open(screen *view, const screen_options *options, viv_error *error);
void screen_close(screen *view);
/* Call this for each frame. Gives the size in pixels, or false once the window that the show is
 * inside has gone, or another console is in front. */
bool screen_measure(screen *view, int *width, int *height);

#endif

/* SDL's events as a show's input: the keyboard, and any gamepads or arcade sticks. */
#ifndef VIV_SHELL_SHOW_BUTTONS_H
#define VIV_SHELL_SHOW_BUTTONS_H

#include "scene/show/show.h"
#include "shell/keyboard.h"

#include <SDL.h>

enum {
    MOST_PADS = 8
};

typedef struct buttons {
    bool ends_on_input; /* as a screensaver does */
    bool quit;
    keyboard keys;
    int pointer_travel;
    SDL_Joystick *pads[MOST_PADS];
} buttons;

/* Handles all the events that are waiting. `now` is in seconds since the show started. */
viv_status buttons_poll(buttons *input, show *scene, double now, viv_error *error);

#endif

/* Turns SDL's events into the player's input. */
#ifndef VIV_SHELL_WINDOW_EVENTS_H
#define VIV_SHELL_WINDOW_EVENTS_H

#include "scene/player/player.h"
#include "shell/keyboard.h"

#include <SDL.h>

typedef struct window_events {
    SDL_Window *handle;
    player *scene;
    bool closed;
    keyboard keys;
    int x, y;
} window_events;

/* Handles all waiting events, and gives true if the window must be measured and drawn again. */
bool window_events_poll(window_events *events);

#endif

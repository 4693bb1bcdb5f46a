/* Turns SDL's events into requests to the player. */
#ifndef VIV_SHELL_WINDOW_EVENTS_H
#define VIV_SHELL_WINDOW_EVENTS_H

#include "shell/keyboard.h"
#include "shell/player_thread.h"

#include <SDL.h>

typedef struct window_events {
    SDL_Window *handle;
    player_thread *player;
    bool closed;
    bool changed; /* The window must be measured and drawn again. */
    keyboard keys;
    int x, y;
} window_events;

/* Posts all waiting events. */
viv_status window_events_poll(window_events *events, viv_error *error);

#endif

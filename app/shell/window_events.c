#include "shell/window_events.h"

#include "base/list.h"

#include <string.h>

static void send(window_events *events, input_event event) {
    event.x = events->x;
    event.y = events->y;
    event.control = events->keys.control;
    event.shift = events->keys.shift;
    event.holds_g = events->keys.holds_g;
    player_handle(events->scene, &event);
}

static void point_at(window_events *events, int x, int y) {
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(events->handle, &points, NULL);
    SDL_GL_GetDrawableSize(events->handle, &pixels, NULL);
    events->x = x * pixels / points;
    events->y = y * pixels / points;
}

static void button_changed(window_events *events, const SDL_MouseButtonEvent *event) {
    static const input_button buttons[] = {[SDL_BUTTON_LEFT] = BUTTON_LEFT,
                                           [SDL_BUTTON_MIDDLE] = BUTTON_MIDDLE,
                                           [SDL_BUTTON_RIGHT] = BUTTON_RIGHT};
    if (event->button < sizeof buttons / sizeof *buttons) {
        point_at(events, event->x, event->y);
        send(events,
             (input_event){.kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE,
                           .button = buttons[event->button]});
    }
}

/* SDL sends dropped text a line at a time, all in one poll, and leaves out blank lines. */
static void add_line(viv_buffer *drop, char *line) {
    if (viv_buffer_add(drop, line, strlen(line), NULL) == VIV_OK) {
        viv_buffer_add(drop, "\n", 1, NULL);
    }
    SDL_free(line);
}

static void end_drop(viv_buffer *drop, player *scene) {
    if (drop->count > 0) {
        player_drop_text(scene, drop->at, drop->count);
    }
    VIV_FREE_LIST(drop);
}

bool window_events_poll(window_events *events) {
    bool changed = false;
    viv_buffer drop = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        int key = keyboard_read(&events->keys, &event);
        if (key != 0) {
            send(events, (input_event){.kind = INPUT_KEY, .key = key});
        }
        switch (event.type) {
        case SDL_QUIT:
            events->closed = true;
            break;
        case SDL_WINDOWEVENT:
            changed = true;
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            button_changed(events, &event.button);
            break;
        case SDL_MOUSEMOTION:
            point_at(events, event.motion.x, event.motion.y);
            send(events, (input_event){.kind = INPUT_MOVE});
            break;
        case SDL_MOUSEWHEEL:
            send(events, (input_event){.kind = INPUT_WHEEL, .steps = event.wheel.y});
            break;
        case SDL_DROPFILE:
            player_open_file(events->scene, event.drop.file);
            SDL_free(event.drop.file);
            break;
        case SDL_DROPTEXT:
            add_line(&drop, event.drop.file);
            break;
        case SDL_DROPCOMPLETE:
            end_drop(&drop, events->scene);
            break;
        default:
            break;
        }
    }
    end_drop(&drop, events->scene);
    return changed;
}

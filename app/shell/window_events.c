#include "shell/window_events.h"

#include "base/error.h"

#include <string.h>

static viv_status send(window_events *events, input_event event, viv_error *error) {
    event.x = events->x;
    event.y = events->y;
    event.control = events->keys.control;
    event.shift = events->keys.shift;
    event.holds_g = events->keys.holds_g;
    return player_thread_post(events->player, (player_request){REQUEST_INPUT, event}, error);
}

static void point_at(window_events *events, int x, int y) {
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(events->handle, &points, NULL);
    SDL_GL_GetDrawableSize(events->handle, &pixels, NULL);
    events->x = x * pixels / points;
    events->y = y * pixels / points;
}

static viv_status button_changed(window_events *events, const SDL_MouseButtonEvent *event,
                                 viv_error *error) {
    static const input_button buttons[] = {[SDL_BUTTON_LEFT] = BUTTON_LEFT,
                                           [SDL_BUTTON_MIDDLE] = BUTTON_MIDDLE,
                                           [SDL_BUTTON_RIGHT] = BUTTON_RIGHT};
    if (event->button >= sizeof buttons / sizeof *buttons) {
        return VIV_OK;
    }
    point_at(events, event->x, event->y);
    input_kind kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE;
    return send(events, (input_event){.kind = kind, .button = buttons[event->button]}, error);
}

static viv_status send_text(window_events *events, player_request request, const char *text,
                            viv_error *error) {
    request.text = strdup(text);
    return request.text != NULL ? player_thread_post(events->player, request, error)
                                : VIV_FAIL_MEMORY(error);
}

static viv_status drop_file(window_events *events, char *path, viv_error *error) {
    viv_status status = send_text(events, (player_request){REQUEST_OPEN_FILE}, path, error);
    SDL_free(path);
    return status;
}

/* SDL sends dropped text a line at a time, all in one poll, and leaves out blank lines. */
static void add_line(viv_buffer *drop, char *line) {
    if (viv_buffer_add(drop, line, strlen(line), NULL) == VIV_OK) {
        viv_buffer_add(drop, "\n", 1, NULL);
    }
    SDL_free(line);
}

static viv_status end_drop(window_events *events, viv_buffer *drop, viv_error *error) {
    viv_status status =
        drop->count > 0 ? send_text(events, (player_request){REQUEST_DROP_TEXT}, drop->at, error)
                        : VIV_OK;
    VIV_FREE_LIST(drop);
    return status;
}

static viv_status take_event(window_events *events, const SDL_Event *event, viv_buffer *drop,
                             viv_error *error) {
    int key = keyboard_read(&events->keys, event);
    if (key != 0) {
        return send(events, (input_event){.kind = INPUT_KEY, .key = key}, error);
    }
    events->closed |= event->type == SDL_QUIT;
    events->changed |= event->type == SDL_WINDOWEVENT;
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return button_changed(events, &event->button, error);
    case SDL_MOUSEMOTION:
        point_at(events, event->motion.x, event->motion.y);
        return send(events, (input_event){.kind = INPUT_MOVE}, error);
    case SDL_MOUSEWHEEL:
        return send(events, (input_event){.kind = INPUT_WHEEL, .steps = event->wheel.y}, error);
    case SDL_DROPFILE:
        return drop_file(events, event->drop.file, error);
    case SDL_DROPTEXT:
        add_line(drop, event->drop.file);
        return VIV_OK;
    case SDL_DROPCOMPLETE:
        return end_drop(events, drop, error);
    default:
        return VIV_OK;
    }
}

viv_status window_events_poll(window_events *events, viv_error *error) {
    viv_status status = VIV_OK;
    viv_buffer drop = {0};
    for (SDL_Event event; status == VIV_OK && SDL_PollEvent(&event);) {
        status = take_event(events, &event, &drop, error);
    }
    viv_status dropped = end_drop(events, &drop, error);
    return status != VIV_OK ? status : dropped;
}

#include "shell/show/buttons.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static const double DEAD_ZONE = 0.25;
/* A screensaver must outlast the key that started it, and a small bump of the mouse. */
static const double GRACE_SECONDS = 0.5;

enum {
    LEAST_TRAVEL = 10,
    DRAW_BUTTON = 0
};

/* Arcade encoders have no standard layout, so buttons go by their numbers. */
static const struct {
    show_action action;
    int button;
    int keys[2];
} BINDINGS[] = {{SHOW_DROP, 1, {'d'}},
                {SHOW_CLEAR, 2, {'c'}},
                {SHOW_NEXT_METHOD, 3, {'m'}},
                {SHOW_SHOOT, 4, {KEY_ENTER}},
                {SHOW_SHOOT, 5, {0}},
                {SHOW_NEXT_FEEDING, -1, {'f'}},
                {SHOW_NEXT_RULE, -1, {'r'}},
                {SHOW_RAISE_LEVEL, -1, {'+', '='}},
                {SHOW_LOWER_LEVEL, -1, {'-', '_'}},
                {SHOW_AUTOMATIC_LEVEL, -1, {'a'}},
                {SHOW_TOGGLE_PREVIEW, -1, {KEY_TAB}}};

static viv_status press(const SDL_Event *event, int key, show *scene, viv_error *error) {
    for (size_t i = 0; i < sizeof BINDINGS / sizeof *BINDINGS; i++) {
        const int *keys = BINDINGS[i].keys;
        if (event->type == SDL_JOYBUTTONDOWN ? event->jbutton.button == BINDINGS[i].button
                                             : key != 0 && (key == keys[0] || key == keys[1])) {
            return show_act(scene, BINDINGS[i].action, error);
        }
    }
    return VIV_OK;
}

static void plug(buttons *input, const SDL_JoyDeviceEvent *event) {
    bool added = event->type == SDL_JOYDEVICEADDED;
    for (SDL_Joystick **pad = input->pads; pad < input->pads + MOST_PADS; pad++) {
        if (added && *pad == NULL) {
            *pad = SDL_JoystickOpen(event->which);
            return;
        }
        if (!added && *pad != NULL && SDL_JoystickInstanceID(*pad) == event->which) {
            SDL_JoystickClose(*pad);
            *pad = NULL;
        }
    }
}

static double tilt(SDL_Joystick *pad, int axis, Uint8 back, Uint8 forth) {
    double stick = (double)SDL_JoystickGetAxis(pad, axis) / SDL_JOYSTICK_AXIS_MAX;
    Uint8 hat = SDL_JoystickGetHat(pad, 0);
    return (fabs(stick) > DEAD_ZONE ? stick : 0) + ((hat & forth) != 0) - ((hat & back) != 0);
}

/* This reads what is held now, so a pad that is pulled out leaves nothing stuck. */
static void steer(const buttons *input, show *scene) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    bool has_keys = !show_settings(scene)->previews;
    double right = has_keys ? held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT] : 0;
    double down = has_keys ? held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP] : 0;
    bool drawing = has_keys && held[SDL_SCANCODE_SPACE];
    for (SDL_Joystick *const *pad = input->pads; pad < input->pads + MOST_PADS; pad++) {
        if (*pad != NULL) {
            right += tilt(*pad, 0, SDL_HAT_LEFT, SDL_HAT_RIGHT);
            down += tilt(*pad, 1, SDL_HAT_UP, SDL_HAT_DOWN);
            drawing |= SDL_JoystickGetButton(*pad, DRAW_BUTTON) != 0;
        }
    }
    show_steer(scene, fmax(-1, fmin(right, 1)), fmax(-1, fmin(down, 1)), drawing);
}

static bool wakes(buttons *input, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        input->pointer_travel += abs(event->motion.xrel) + abs(event->motion.yrel);
    }
    return input->pointer_travel >= LEAST_TRAVEL || event->type == SDL_KEYDOWN ||
           event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL ||
           event->type == SDL_JOYBUTTONDOWN || event->type == SDL_FINGERDOWN;
}

static void type(const buttons *input, const SDL_Event *event, int key, show *scene) {
    if (event->type == SDL_TEXTINPUT) {
        show_type(scene, event->text.text);
    } else if (key == 'v' && input->keys.control) {
        char *pasted = SDL_GetClipboardText();
        show_type(scene, pasted);
        SDL_free(pasted);
    } else if (key != 0) {
        show_press(scene, key);
    }
}

viv_status buttons_poll(buttons *input, show *scene, double now, viv_error *error) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        int key = keyboard_read(&input->keys, &event);
        key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
        bool is_closing =
            event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
        if (show_is_typing(scene) && (key != 0 || event.type == SDL_TEXTINPUT)) {
            type(input, &event, key, scene);
        } else if (event.type == SDL_QUIT) {
            input->quit = true;
        } else if (is_closing || key == KEY_ESCAPE || key == 'q') {
            input->quit |= show_may_quit(scene);
        } else if (event.type == SDL_JOYDEVICEADDED || event.type == SDL_JOYDEVICEREMOVED) {
            plug(input, &event.jdevice);
        } else if (input->ends_on_input) {
            input->quit |= now > GRACE_SECONDS && wakes(input, &event);
        } else if (key == 0 || !show_press(scene, key)) {
            VIV_TRY(press(&event, key, scene, error));
        }
    }
    steer(input, scene);
    return VIV_OK;
}

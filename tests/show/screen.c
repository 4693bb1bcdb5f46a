/* The shows on an Xvfb of their own, and with a virtual gamepad. */
#include "show/driver.h"

#include "play/desktop.h"
#include "shell/show/buttons.h"
#include "shell/show/screen.h"

#include <X11/Xutil.h>
#include <stdlib.h>

static const unsigned long NIGHT = 0x090b14;

WINDOW_TEST(a_screensaver_fills_the_screen_and_ends_on_input) {
    start_program("show critters --screensaver --seed 1");
    expect_pixel(0, 0, NIGHT);
    expect_pixel(799, 599, NIGHT);
    int code = 0;
    AWAIT((act("key x"), has_exited(&code)), "it did not end");
    assert_int_equal(code, 0);
    assert_refused("vivace show camera --display 1", 1, "there is no display 1");
}

WINDOW_TEST(keys_adjust_the_preview_and_save_it) {
    put_file("a.ini", "# mine\n");
    start_program("show critters --preview --config a.ini --seed 1");
    expect_pixel(799, 599, NIGHT);
    act("mousemove 400 300 key Right Down Right Down Return q space s x BackSpace Return s");
    AWAIT(strcmp(file_text("a.ini"),
                 "# mine\n\n[critters]\nrule = Brian's Brain\ntheme = plain\ncaption = q s\n") == 0,
          "it holds %s", file_text("a.ini"));
    act("key q");
    assert_int_equal(await_exit(), 0);
}

/* As xscreensaver's: 32 bits deep. */
WINDOW_TEST(it_draws_inside_a_window_until_that_goes) {
    XVisualInfo visual;
    Window root = DefaultRootWindow(display);
    assert_true(XMatchVisualInfo(display, DefaultScreen(display), 32, TrueColor, &visual));
    XSetWindowAttributes looks = {.colormap =
                                      XCreateColormap(display, root, visual.visual, AllocNone)};
    for (int way = 0; way < 2; way++) {
        char command[400];
        Window parent =
            XCreateWindow(display, root, 100, 100, 200, 150, 0, 32, InputOutput, visual.visual,
                          CWColormap | CWBackPixel | CWBorderPixel, &looks);
        XMapWindow(display, parent);
        XSync(display, False);
        snprintf(command, sizeof command, "%s0x%lX",
                 way == 0 ? "" : "show critters --root --window-id ", parent);
        if (way == 0) {
            setenv("XSCREENSAVER_WINDOW", command, 1);
        }
        start_program(way == 0 ? "show critters -root" : command);
        unsetenv("XSCREENSAVER_WINDOW");
        expect_pixel(299, 249, NIGHT);
        XResizeWindow(display, parent, 400, 300);
        expect_pixel(499, 399, NIGHT);
        XDestroyWindow(display, parent);
        XSync(display, False);
        assert_int_equal(await_exit(), 0);
    }
}

/* SDL finds one monitor on any Xvfb, so these tell it that there are two side by side. */
int __wrap_SDL_GetNumVideoDisplays(void);
int __wrap_SDL_GetNumVideoDisplays(void) {
    return 2;
}

int __wrap_SDL_GetDisplayBounds(int index, SDL_Rect *bounds);
int __wrap_SDL_GetDisplayBounds(int index, SDL_Rect *bounds) {
    *bounds = (SDL_Rect){index * 350, 0, 350, 500};
    return 0;
}

TEST(one_window_spans_the_monitors_and_takes_the_keyboard) {
    screen view;
    int width = 0;
    int height = 0;
    buttons input = {0};
    driver run = start_show(usual_options(false), 64, 64);
    act("mousemove 790 590");
    assert_ok(screen_open(&view, &(screen_options){.spans = true}, &test_error));
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    assert_false(SDL_IsScreenSaverEnabled());
    for (int tries = 0; !input.quit; tries++) {
        assert_true(screen_measure(&view, &width, &height) && tries < 1000);
        act("key Escape");
        assert_ok(buttons_poll(&input, run.scene, 0, &test_error));
    }
    assert_int_equal(width, 700);
    assert_int_equal(height, 500);
    screen_close(&view);
    show_free(run.scene);
}

TEST(sdl2_compat_cannot_hide_the_scale_of_a_wayland_screen) {
    static const char hint[] = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY";
    assert_ok(sdl_start("x11", &test_error));
    SDL_SetHint(hint, "1"); /* Its SDL_Init does this. */
    assert_string_equal(SDL_GetHint(hint), "0");
    SDL_Quit();
}

static void play(driver *run, buttons *input, int frames) {
    static uint8_t grey = 100;
    assert_ok(buttons_poll(input, run->scene, run->now, &test_error));
    run_frames(run, frames, &(viv_image){1, 1, 1, &grey});
}

static void tap(driver *run, buttons *input, SDL_Joystick *pad, int button) {
    SDL_JoystickSetVirtualButton(pad, button, 1);
    play(run, input, 0);
    SDL_JoystickSetVirtualButton(pad, button, 0);
    play(run, input, 1);
}

TEST(a_gamepad_works_whenever_it_is_plugged_in) {
    buttons input = {0};
    driver run = start_show(usual_options(true), 200, 150);
    assert_int_equal(SDL_Init(SDL_INIT_JOYSTICK), 0);
    play(&run, &input, 1);
    for (int round = 0; round < 2; round++) {
        int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 6, 1);
        play(&run, &input, 0);
        SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        assert_non_null(pad);
        tap(&run, &input, pad, 2);
        assert_int_equal(viv_bitmap_population(&run.frame->cells), 0);
        tap(&run, &input, pad, 1);
        assert_in_range(viv_bitmap_population(&run.frame->cells), round ? 48 : 5, round ? 72 : 5);
        tap(&run, &input, pad, 2);
        SDL_JoystickSetVirtualButton(pad, 0, 1);
        SDL_JoystickSetVirtualAxis(pad, 0, round ? 0 : SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualHat(pad, 0, round ? SDL_HAT_UP : SDL_HAT_CENTERED);
        play(&run, &input, 10);
        assert_true(viv_bitmap_population(&run.frame->cells) > 20);
        SDL_JoystickDetachVirtual(index);
        play(&run, &input, 10);
        assert_rect_equal(viv_bitmap_bounds(&run.frame->foreground),
                          (viv_rect){113, round ? 48 : 68, 15, 15});
    }
    SDL_Quit();
    show_free(run.scene);
}

int main(void) {
    return run_listed_tests(start_desktop, stop_desktop);
}

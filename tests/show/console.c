/* A show on the first console. The screen is an Xvfb, the console is a pseudo-terminal, and the
 * file `active` names the console in front. */
#include "show/driver.h"

#include "play/desktop.h"
#include "shell/show/screen.h"

#include <fcntl.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <poll.h>
#include <pthread.h>
#include <pty.h>
#include <sys/sysmacros.h>

static int keyboard_end, show_end, openings;
static screen view;

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode);
int __wrap_open(const char *path, int flags, mode_t mode) {
    if (strcmp(path, "/dev/tty") == 0) {
        return dup(show_end);
    }
    return __real_open(strcmp(path, "/sys/class/tty/tty0/active") == 0 ? "active" : path, flags,
                       mode);
}

static void switch_to(const char *name) {
    put_file("next", name);
    assert_int_equal(rename("next", "active"), 0);
}

int __wrap_ioctl(int descriptor, unsigned long request, void *argument);
int __wrap_ioctl(int descriptor, unsigned long request, void *argument) {
    if (request == TIOCGDEV) {
        *(unsigned *)argument = (unsigned)makedev(TTY_MAJOR, 1);
    } else if (request == VT_ACTIVATE && (uintptr_t)argument == 1) {
        switch_to("tty1\n");
    }
    return 0;
}

pid_t __wrap_tcgetpgrp(int descriptor);
pid_t __wrap_tcgetpgrp(int descriptor) {
    return getpgrp();
}

const char *__wrap_SDL_GetCurrentVideoDriver(void);
const char *__wrap_SDL_GetCurrentVideoDriver(void) {
    return "KMSDRM";
}

static int enter_console(void **state) {
    int result = enter_empty_folder(state);
    switch_to("tty1\n");
    return result | openpty(&keyboard_end, &show_end, NULL, NULL, NULL);
}

static int leave_console(void **state) {
    close(keyboard_end);
    close(show_end);
    unsetenv("SDL_VIDEODRIVER");
    return leave_folder(state);
}

#define CONSOLE_TEST(name) TEST_WITH(name, enter_console, leave_console)

static bool goes_on(void) {
    int width = 0;
    int height = 0;
    return screen_measure(&view, &width, &height);
}

/* Tells whether the show is given the key. */
static bool press(SDL_Keycode key, Uint16 modifiers) {
    SDL_FlushEvent(SDL_KEYDOWN);
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    return SDL_HasEvent(SDL_KEYDOWN);
}

static bool has_input(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, milliseconds) > 0;
}

CONSOLE_TEST(the_keyboard_stays_on_and_nothing_typed_reaches_the_shell) {
    struct termios settings;
    assert_ok(screen_open(&view, &(screen_options){0}, &test_error));
    assert_non_null(getenv("SDL_INPUT_LINUX_KEEP_KBD"));
    tcgetattr(show_end, &settings);
    assert_int_equal(settings.c_cc[VSUSP], _POSIX_VDISABLE);
    assert_int_equal(write(keyboard_end, "reboot\n", 7), 7);
    assert_true(has_input(show_end, 30000));
    assert_true(goes_on());
    assert_false(has_input(show_end, 0));
    assert_false(has_input(keyboard_end, 0));
    screen_close(&view);
    tcgetattr(show_end, &settings);
    assert_true(settings.c_lflag & ECHO && settings.c_cc[VSUSP] != _POSIX_VDISABLE);
}

CONSOLE_TEST(a_switch_by_alt_and_an_arrow_is_undone) {
    assert_ok(screen_open(&view, &(screen_options){0}, &test_error));
    switch_to("tty6\n");
    press(SDLK_LEFT, KMOD_LALT);
    assert_true(goes_on());
    assert_holds("active", "tty1");
    press(SDLK_F2, KMOD_LCTRL | KMOD_LALT);
    switch_to("tty2\n");
    assert_false(goes_on());
    screen_close(&view);
}

static void *come_back(void *unused) {
    AWAIT(view.has_left_console && !SDL_WasInit(SDL_INIT_VIDEO), "the screen is still open");
    switch_to("tty1\n");
    return NULL;
}

static viv_status visit_another_console(void *visitor, viv_error *error) {
    assert_holds("active", "tty1");
    assert_true(goes_on() && press(SDLK_ESCAPE, 0));
    if (++openings == 1) {
        switch_to("tty2\n");
        assert_false(press(SDLK_ESCAPE, 0));
        assert_false(goes_on());
        pthread_create(visitor, NULL, come_back, NULL);
    }
    return VIV_OK;
}

CONSOLE_TEST(the_show_closes_while_another_console_is_in_front) {
    pthread_t visitor;
    assert_ok(screen_run(&view, &(screen_options){0}, NULL, visit_another_console, &visitor,
                         &test_error));
    pthread_join(visitor, NULL);
    assert_int_equal(openings, 2);
}

CONSOLE_TEST(a_show_never_starts_over_another_console) {
    viv_cancel stop = {0};
    viv_cancel_request(&stop);
    openings = 0;
    switch_to("tty2\n");
    setenv("SDL_VIDEODRIVER", "kmsdrm", 1);
    assert_ok(
        screen_run(&view, &(screen_options){0}, &stop, visit_another_console, NULL, &test_error));
    assert_int_equal(openings, 0);
}

int main(void) {
    return run_listed_tests(start_desktop, stop_desktop);
}

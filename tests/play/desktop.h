/* The real window, on an Xvfb of the tests' own. Each expect_ waits until it is so, or fails. */
#ifndef VIV_TESTS_DESKTOP_H
#define VIV_TESTS_DESKTOP_H

#include "play/harness.h"

#include <X11/Xlib.h>

extern Display *display;

int start_desktop(void **state);
int stop_desktop(void **state);

/* Starts vivace. Pixels then count from the screen's corner. */
void start_program(const char *arguments);
/* 400x300, paused, plain, and with Ctrl+S going to out.rle unless the arguments differ. */
void open_window(const char *arguments);
/* Waits for it to end, and gives its exit code. Its messages are in the file `log`. */
int await_exit(void);
bool has_exited(int *code);
/* Sends SIGTERM first. */
int end_program(void);
int close_window(void **state);
#define WINDOW_TEST(name) TEST_WITH(name, enter_empty_folder, close_window)

/* xdotool's commands. The window's corner is the screen's. */
void act(const char *commands);
void drop_file(const char *name);
void drop_text(const char *text);
/* As xrdb does. */
void set_desktop_resources(const char *text);

/* Saves, and looks for the words in the file. */
void expect_saved(const char *words);
void expect_pixel(int x, int y, unsigned long colour);
/* Somewhere in those rows of pixels, or nowhere. */
void expect_colour(int top, int bottom, unsigned long colour, bool present);
void expect_title(const char *title);
/* There is no window manager here to grant it. */
void expect_full_screen_request(const char *commands);
void expect_clipboard(const char *words);

#endif

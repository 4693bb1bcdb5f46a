/* The player on a terminal. It uses /dev/tty, so that a pattern can still be piped in. */
#include "base/error.h"
#include "shell/shell.h"
#include "shell/terminal_keys.h"
#include "shell/terminal_screen.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static const double FRAME_SECONDS = 1.0 / 30;
static const double LONGEST_WAIT_SECONDS = 0.25; /* A new size is noticed within this time. */
static const overlay_metrics METRICS = {DOTS_ACROSS, DOTS_DOWN, 0};

/* ENTER switches to the other screen, hides the cursor, stops wrapping, asks for all mouse events
 * in SGR form and for bracketed paste, and saves the title. LEAVE undoes all that. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l\033[?1003h\033[?1006h\033[?2004h\033[22t";
static const char LEAVE[] =
    "\033[0m\033[23t\033[?2004l\033[?1006l\033[?1003l\033[?7h\033[?25h\033[?1049l";

typedef struct terminal {
    terminal_screen screen;
    terminal_keys keys;
    char *copied;
    char title[STATUS_TITLE_SIZE];
} terminal;

/* This sends OSC 52, which reaches the clipboard at the user's end of an SSH connection. */
static void copy(void *context, const char *text) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    terminal *self = context;
    free(self->copied);
    self->copied = strdup(text);
    fputs("\033]52;c;", self->screen.to);
    for (size_t i = 0, length = strlen(text); i < length; i += 3) {
        unsigned char three[3] = {0};
        size_t count = length - i < 3 ? length - i : 3;
        memcpy(three, text + i, count);
        int bits = three[0] << 16 | three[1] << 8 | three[2];
        for (size_t k = 0; k < 4; k++) {
            fputc(k <= count ? base64[bits >> (18 - 6 * k) & 63] : '=', self->screen.to);
        }
    }
    fputc('\a', self->screen.to);
}

/* Ctrl+V pastes the last copy. The terminal's own paste key brings other programs' text. */
static void run_command(void *context, const char *name) {
    terminal *self = context;
    const char *text = self->copied != NULL ? self->copied : "";
    if (strcmp(name, "paste") == 0) {
        player_paste(self->keys.scene, text, strlen(text));
    }
}

static viv_status measure_terminal(terminal *self, viv_error *error) {
    terminal_screen *screen = &self->screen;
    struct winsize size = {0};
    ioctl(fileno(screen->to), TIOCGWINSZ, &size);
    int columns = size.ws_col > 0 ? size.ws_col : 80;
    int rows = size.ws_row > 0 ? size.ws_row : 24;
    if (columns != screen->columns || rows != screen->rows) {
        VIV_TRY(terminal_screen_resize(screen, columns, rows, error));
        if (self->keys.scene != NULL) {
            player_resize(self->keys.scene, columns * DOTS_ACROSS, rows * DOTS_DOWN, METRICS);
        }
    }
    return VIV_OK;
}

static void draw(terminal *self) {
    const overlay *layer = NULL;
    char title[STATUS_TITLE_SIZE];
    player_status status = player_status_of(self->keys.scene);
    if (strcmp(status_title(&status, title), self->title) != 0) {
        snprintf(self->title, sizeof self->title, "%s", title);
        fprintf(self->screen.to, "\033]2;%s\a", title);
    }
    const picture *frame = player_frame(self->keys.scene, &layer);
    terminal_screen_draw(&self->screen, frame, layer);
}

static viv_status play(terminal *self, const viv_cancel *stop, viv_error *error) {
    player *scene = self->keys.scene;
    struct pollfd input = {.fd = fileno(self->screen.to), .events = POLLIN};
    for (double next_frame = 0; !player_status_of(scene).quits && !viv_cancel_requested(stop);) {
        double now = viv_now();
        player_advance(scene, now, now + FRAME_SECONDS);
        double due = player_is_stale(scene) ? next_frame : player_next_due(scene);
        double wait = fmax(fmin(due - viv_now(), LONGEST_WAIT_SECONDS), 0);
        if (poll(&input, 1, (int)ceil(wait * 1000)) > 0 &&
            !terminal_keys_read(&self->keys, input.fd)) {
            break;
        }
        VIV_TRY(measure_terminal(self, error));
        if (player_is_stale(scene) && viv_now() >= next_frame) {
            next_frame = viv_now() + FRAME_SECONDS;
            draw(self);
        }
    }
    return VIV_OK;
}

static viv_status play_raw(terminal *self, const viv_cancel *stop, viv_error *error) {
    int descriptor = fileno(self->screen.to);
    struct termios before;
    tcgetattr(descriptor, &before);
    struct termios raw = before;
    cfmakeraw(&raw);
    tcsetattr(descriptor, TCSANOW, &raw);
    fputs(ENTER, self->screen.to);
    viv_status status = play(self, stop, error);
    fputs(LEAVE, self->screen.to);
    fflush(self->screen.to);
    tcsetattr(descriptor, TCSAFLUSH, &before);
    return status;
}

viv_status terminal_play(const shell_options *shell, player_options options, viv_error *error) {
    const char *no_colour = getenv("NO_COLOR");
    terminal self = {.screen = {.to = fopen("/dev/tty", "r+e"),
                                .coloured = no_colour == NULL || no_colour[0] == '\0'}};
    if (self.screen.to == NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "there is no terminal to play on; try 'ssh -t'");
    }
    setvbuf(self.screen.to, NULL, _IOFBF, 0);
    player_host host = {SHELL_TERMINAL, &self, copy, .run = run_command};
    options.usual_scale = 1;
    options.has_squares = true;
    viv_status status = measure_terminal(&self, error);
    if (status == VIV_OK) {
        status = player_new(&self.keys.scene, &options, &host, self.screen.columns * DOTS_ACROSS,
                            self.screen.rows * DOTS_DOWN, METRICS, error);
    }
    if (status == VIV_OK) {
        status = play_raw(&self, shell->stop, error);
        shell->finish(shell->context, self.keys.scene);
    }
    player_free(self.keys.scene);
    VIV_FREE_LIST(&self.keys.unread);
    free(self.copied);
    free(self.screen.shown);
    fclose(self.screen.to);
    return status;
}

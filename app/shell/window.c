/* The player in an SDL window. One thread steps and draws in turn, as GL steps must. */
#include "base/error.h"
#include "gpu/gl_context.h"
#include "shell/shell.h"
#include "shell/window_events.h"
#include "view/gl.h"
#include "view/lettering.h"
#include "view/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With a GPU a frame is nearly all stepping. In software, drawing takes its share of a longer one.
 */
static const double GPU_STEP_SECONDS = 0.012;
static const double SOFTWARE_FRAME_SECONDS = 0.031;
static const double LEAST_STEP_SECONDS = 0.008;
static const double SHORTEST_FRAME_SECONDS = 1.0 / 62;
static const double LONGEST_WAIT_SECONDS = 0.25; /* so that a signal is noticed */

enum {
    USUAL_SCALE = 4,
    ORDINARY_DPI = 96
};

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    renderer *painter;
    lettering *letters;
    player *scene;
    float density;
    int width, height;
    bool software;
    double draw_seconds, last_frame;
} window;

static void copy(void *context, const char *text) {
    (void)context;
    SDL_SetClipboardText(text);
}

static void paste(void *context) {
    char *text = SDL_GetClipboardText();
    player_paste(((window *)context)->scene, text, strlen(text));
    SDL_free(text);
}

static void toggle_full_screen(void *context) {
    SDL_Window *handle = ((window *)context)->handle;
    bool full = SDL_GetWindowFlags(handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static viv_status photograph(void *context, const char *path, viv_error *error) {
    return renderer_write_png(((window *)context)->painter, path, error);
}

/* Wayland and macOS give a window more pixels than it asks for. X11 only reports its dots an inch.
 */
static float density_of(SDL_Window *handle) {
    int points = 0;
    int pixels = 0;
    float dpi = ORDINARY_DPI;
    SDL_GetWindowSize(handle, &points, NULL);
    SDL_GL_GetDrawableSize(handle, &pixels, NULL);
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return (float)pixels / (float)points;
    }
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(handle), NULL, &dpi, NULL);
    return fminf(fmaxf(roundf(2 * dpi / ORDINARY_DPI) / 2, 1), 4);
}

static viv_status open_window(window *self, const shell_options *shell, viv_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1"); /* the gl engine borrows EGL contexts */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland", SDL_HINT_DEFAULT);
    SDL_Rect screen = {0, 0, 1600, 1000};
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return VIV_FAIL(error, VIV_ERR_DEVICE,
                        "cannot reach the display (%s); check DISPLAY, or add --terminal",
                        SDL_GetError());
    }
    SDL_GetDisplayUsableBounds(0, &screen);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    const int tidy = 48; /* divides by every usual scale */
    int width = shell->width != 0    ? shell->width
                : shell->full_screen ? screen.w
                                     : screen.w * 4 / 5 / tidy * tidy;
    int height = shell->height != 0   ? shell->height
                 : shell->full_screen ? screen.h
                                      : screen.h * 4 / 5 / tidy * tidy;
    self->handle =
        SDL_CreateWindow("Vivace", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                             (shell->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    self->context = self->handle != NULL ? SDL_GL_CreateContext(self->handle) : NULL;
    if (self->context == NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE,
                        "cannot draw with GL ES 3.0 (%s); install your GPU's driver or "
                        "libgl1-mesa-dri, or add --terminal",
                        SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    self->software = viv_gl_is_software((const char *)glGetString(GL_RENDERER));
    return renderer_new(&self->painter, error);
}

/* Follows the window's size, and the screen that it is on. */
static viv_status measure_window(window *self, viv_error *error) {
    float density = density_of(self->handle);
    SDL_GL_GetDrawableSize(self->handle, &self->width, &self->height);
    if (density != self->density) {
        lettering_free(self->letters);
        self->letters = NULL;
        self->density = density;
        VIV_TRY(lettering_new(&self->letters, density, error));
    }
    if (self->scene != NULL) {
        player_resize(self->scene, self->width, self->height, lettering_metrics(self->letters));
    }
    return VIV_OK;
}

static viv_status draw(window *self, viv_error *error) {
    const overlay *layer = NULL;
    double start = self->last_frame = viv_now();
    VIV_TRY(renderer_update(self->painter, player_frame(self->scene, &layer), error));
    renderer_draw(self->painter, 0);
    lettering_draw(self->letters, layer, self->width, self->height);
    SDL_GL_SwapWindow(self->handle);
    self->draw_seconds += (viv_now() - start - self->draw_seconds) / 4;
    const char *title = player_title(self->scene);
    if (strcmp(title, SDL_GetWindowTitle(self->handle)) != 0) {
        SDL_SetWindowTitle(self->handle, title);
    }
    return VIV_OK;
}

static viv_status play(window *self, const viv_cancel *stop, viv_error *error) {
    window_events events = {.handle = self->handle, .scene = self->scene};
    while (!events.closed && !player_wants_to_quit(self->scene) && !viv_cancel_requested(stop)) {
        double wait = fmin(player_next_due(self->scene) - viv_now(), LONGEST_WAIT_SECONDS);
        if (wait > 0) {
            SDL_WaitEventTimeout(NULL, (int)ceil(wait * 1000));
        }
        double stepping =
            self->software ? fmax(SOFTWARE_FRAME_SECONDS - self->draw_seconds, LEAST_STEP_SECONDS)
                           : GPU_STEP_SECONDS;
        double now = viv_now();
        player_advance(self->scene, now, now + stepping);
        double early = self->last_frame + SHORTEST_FRAME_SECONDS - viv_now();
        if (player_is_stale(self->scene) && early > 0) {
            SDL_Delay((Uint32)(early * 1000));
        }
        if (window_events_poll(&events)) {
            VIV_TRY(measure_window(self, error));
        }
        if (player_is_stale(self->scene)) {
            VIV_TRY(draw(self, error));
        }
    }
    return VIV_OK;
}

/* When the display goes away, Xlib ends the process from inside whichever call noticed. */
static struct {
    const shell_options *shell;
    player *scene;
} playing;

static void finish_without_display(void) {
    if (playing.scene != NULL) {
        player_lose_display(playing.scene);
        playing.shell->finish(playing.shell->context, playing.scene);
    }
}

viv_status window_play(const shell_options *shell, player_options options, viv_error *error) {
    window self = {0};
    player_host host = {&self, copy, paste, toggle_full_screen, photograph, .draws_textures = true};
    viv_status status = open_window(&self, shell, error);
    status = status == VIV_OK ? measure_window(&self, error) : status;
    if (status == VIV_OK) {
        options.usual_scale = (int)roundf(USUAL_SCALE * self.density);
        options.engine.borrow_gl_context = true;
        status = player_new(&self.scene, &options, &host, self.width, self.height,
                            lettering_metrics(self.letters), error);
    }
    if (status == VIV_OK) {
        playing.shell = shell;
        playing.scene = self.scene;
        atexit(finish_without_display);
        status = play(&self, shell->stop, error);
        SDL_HideWindow(self.handle);
        playing.scene = NULL;
        shell->finish(shell->context, self.scene);
    }
    player_free(self.scene);
    lettering_free(self.letters);
    renderer_free(self.painter);
    SDL_GL_DeleteContext(self.context);
    SDL_DestroyWindow(self.handle);
    SDL_Quit();
    return status;
}

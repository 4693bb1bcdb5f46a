/* The player in an SDL window. One thread steps and draws in turn, as GL steps must. */
#include "base/error.h"
#include "gpu/gl_context.h"
#include "shell/sdl.h"
#include "shell/shell.h"
#include "shell/window_events.h"
#include "view/gl.h"
#include "view/overlay_renderer.h"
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
static const double LONGEST_WAIT_SECONDS = 0.25; /* A signal is noticed within this time. */

enum {
    USUAL_SCALE = 4
};

typedef struct window {
    sdl_window sdl;
    renderer *renderer;
    overlay_renderer *overlay_renderer;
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

static void run_command(void *context, const char *name) {
    window *self = context;
    if (strcmp(name, "paste") == 0) {
        char *text = SDL_GetClipboardText();
        player_paste(self->scene, text, strlen(text));
        SDL_free(text);
    } else if (strcmp(name, "full-screen") == 0) {
        bool full = SDL_GetWindowFlags(self->sdl.handle) & SDL_WINDOW_FULLSCREEN;
        SDL_SetWindowFullscreen(self->sdl.handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
}

static viv_status photograph(void *context, void **png, size_t *size, viv_error *error) {
    return renderer_encode_png(((window *)context)->renderer, png, size, error);
}

static viv_status open_window(window *self, const shell_options *shell, viv_error *error) {
    SDL_Rect screen = {0, 0, 1600, 1000};
    VIV_TRY(sdl_start("x11,wayland", error));
    SDL_GetDisplayUsableBounds(0, &screen);
    const int tidy = 48; /* Every usual scale divides this. */
    int width = shell->width != 0    ? shell->width
                : shell->full_screen ? screen.w
                                     : screen.w * 4 / 5 / tidy * tidy;
    int height = shell->height != 0   ? shell->height
                 : shell->full_screen ? screen.h
                                      : screen.h * 4 / 5 / tidy * tidy;
    SDL_Rect place = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height};
    Uint32 flags = SDL_WINDOW_RESIZABLE | (shell->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    VIV_TRY(sdl_open(&self->sdl, "Vivace", place, flags, error));
    self->software = viv_gl_is_software((const char *)glGetString(GL_RENDERER));
    return renderer_new(&self->renderer, error);
}

/* Follows the window's size, and the screen that it is on. */
static viv_status measure_window(window *self, viv_error *error) {
    float density = sdl_density(&self->sdl);
    SDL_GL_GetDrawableSize(self->sdl.handle, &self->width, &self->height);
    if (density != self->density) {
        overlay_renderer_free(self->overlay_renderer);
        self->overlay_renderer = NULL;
        self->density = density;
        VIV_TRY(overlay_renderer_new(&self->overlay_renderer, density, error));
    }
    if (self->scene != NULL) {
        player_resize(self->scene, self->width, self->height,
                      overlay_renderer_metrics(self->overlay_renderer));
    }
    return VIV_OK;
}

static viv_status draw(window *self, viv_error *error) {
    const overlay *layer = NULL;
    double start = self->last_frame = viv_now();
    VIV_TRY(renderer_update(self->renderer, player_frame(self->scene, &layer), error));
    renderer_draw(self->renderer, 0);
    overlay_renderer_draw(self->overlay_renderer, layer, self->width, self->height, 0);
    SDL_GL_SwapWindow(self->sdl.handle);
    self->draw_seconds += (viv_now() - start - self->draw_seconds) / 4;
    char title[STATUS_TITLE_SIZE];
    player_status status = player_status_of(self->scene);
    if (strcmp(status_title(&status, title), SDL_GetWindowTitle(self->sdl.handle)) != 0) {
        SDL_SetWindowTitle(self->sdl.handle, title);
    }
    return VIV_OK;
}

static viv_status play(window *self, const viv_cancel *stop, viv_error *error) {
    window_events events = {.handle = self->sdl.handle, .scene = self->scene};
    while (!events.closed && !player_status_of(self->scene).quits && !viv_cancel_requested(stop)) {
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
    player_host host = {SHELL_WINDOW, &self, copy, run_command, photograph, .draws_textures = true};
    viv_status status = open_window(&self, shell, error);
    if (status != VIV_OK) {
        sdl_advise("--terminal", error);
    }
    status = status == VIV_OK ? measure_window(&self, error) : status;
    if (status == VIV_OK) {
        options.usual_scale = (int)roundf(USUAL_SCALE * self.density);
        options.engine.borrow_gl_context = true;
        status = player_new(&self.scene, &options, &host, self.width, self.height,
                            overlay_renderer_metrics(self.overlay_renderer), error);
    }
    if (status == VIV_OK) {
        playing.shell = shell;
        playing.scene = self.scene;
        atexit(finish_without_display);
        status = play(&self, shell->stop, error);
        SDL_HideWindow(self.sdl.handle);
        playing.scene = NULL;
        shell->finish(shell->context, self.scene);
    }
    player_free(self.scene);
    overlay_renderer_free(self.overlay_renderer);
    renderer_free(self.renderer);
    sdl_stop(&self.sdl);
    return status;
}

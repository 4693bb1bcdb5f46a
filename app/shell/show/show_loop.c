#include "shell/show/show_loop.h"

#include "base/error.h"
#include "scene/show/flash.h"
#include "scene/show/framing.h"
#include "scene/show/ticker.h"
#include "shell/offscreen.h"
#include "shell/show/buttons.h"
#include "shell/show/recorder.h"
#include "shell/show/screen.h"
#include "view/show_layers.h"

#include <stdlib.h>

enum {
    OFFSCREEN_WIDTH = 1280,
    OFFSCREEN_HEIGHT = 720
};

/* A window manager may resize a new window, and the first frames have little to show. */
static const double SETTLING_SECONDS = 0.25, FIRST_SNAPSHOT_SECONDS = 10;

typedef struct show_loop {
    show_loop_options options;
    show_loop_report report;
    screen view; /* This is not opened off screen. */
    buttons input;
    renderer *renderer;
    show_layers *layers;
    /* A time-lapse can flash where the show did not, so it has a limiter and a clock of its own. */
    flash_limiter *limiter, *film_limiter;
    int64_t film_frames, earlier_film_frames; /* in all of its parts, and before this one */
    ticker frames, snapshots, recorded_frames;

    show *scene;
    bool has_source;
    frame_source camera;
    bool has_named_font; /* The lack of one has been logged. */
    int width, height;   /* of the upright picture, and so of the recording */
    recorder *recorder;
    double recording_starts;
} show_loop;

static void close_source(show_loop *self) {
    if (self->has_source) {
        frame_source_close(&self->camera);
    }
    self->has_source = false;
}

static void close_scene(show_loop *self) {
    if (self->scene != NULL) {
        /* The show may be opened again, and then keeps what was adjusted. */
        self->options.scene = *show_settings(self->scene);
    }
    close_source(self);
    recorder_stop(self->recorder);
    show_free(self->scene);
    self->recorder = NULL;
    self->scene = NULL;
}

/* Starts the source again if the grid or the framing needs frames of another size. */
static viv_status fit_source(show_loop *self, viv_error *error) {
    const show_options *settings = show_settings(self->scene);
    int columns = show_picture(self->scene)->columns;
    int rows = show_picture(self->scene)->rows;
    framing_source_size(&settings->capture, &columns, &rows);
    const viv_image *frame = &self->camera.newest;
    if (!settings->has_camera ||
        (self->has_source && frame->width == columns && frame->height == rows)) {
        return VIV_OK;
    }
    close_source(self);
    self->has_source = true;
    return frame_source_open(&self->camera, &self->options.camera, columns, rows, error);
}

/* A video has one size, so a picture of another goes on in a new file. */
static void fit_recording(show_loop *self, double now) {
    const show_loop_options *options = &self->options;
    const camera *view = &show_picture(self->scene)->view;
    if (view->width != self->width || view->height != self->height) {
        recorder_stop(self->recorder);
        self->recorder = NULL;
        self->width = view->width;
        self->height = view->height;
        self->recording_starts = options->record == NULL ? INFINITY
                                 : options->offscreen    ? now
                                                         : now + SETTLING_SECONDS;
    }
}

static viv_status advance(show_loop *self, double now, viv_error *error) {
    const viv_image *seen = self->has_source ? frame_source_take(&self->camera, now) : NULL;
    double start = viv_now();
    if (seen != NULL) {
        VIV_TRY(show_see(self->scene, seen, now, error));
    }
    VIV_TRY(show_advance(self->scene, now, error));
    self->report.scene_seconds += viv_now() - start;
    return VIV_OK;
}

static viv_status draw(show_loop *self, double now, viv_error *error) {
    VIV_TRY(renderer_update(self->renderer, show_picture(self->scene), error));
    VIV_TRY(show_layers_update(self->layers, self->scene, error));
    if (!self->has_named_font && show_layers_lack_font(self->layers)) {
        self->has_named_font = true;
        self->options.log("no font has some of the caption's characters; install one, such as "
                          "fonts-noto-core, fonts-noto-cjk or fonts-noto-color-emoji");
    }
    if (self->options.limits_flashes) {
        bool holds = false;
        VIV_TRY(renderer_limit_flashes(self->renderer, self->limiter, now, &holds, error));
        self->report.dimmed_frames += holds;
    }
    if (!self->options.offscreen) {
        renderer_draw(self->renderer, 0);
        show_layers_draw_preview(self->layers);
        SDL_GL_SwapWindow(self->view.sdl.handle);
    }
    self->report.frames++;
    return VIV_OK;
}

static viv_status limit_time_lapse(show_loop *self, const uint8_t **pixels, viv_error *error) {
    flash_frame frame = {*pixels, self->width, self->height, show_picture(self->scene)->view.scale};
    double now = (double)self->film_frames / SHOW_FRAME_RATE;
    const uint8_t *held = NULL;
    VIV_TRY(flash_limiter_take(self->film_limiter, frame, now, &held, error));
    *pixels = held != NULL ? held : *pixels;
    return VIV_OK;
}

static viv_status record(show_loop *self, double now, viv_error *error) {
    const show_loop_options *options = &self->options;
    bool is_time_lapse = options->time_lapse > 0;
    if (now >= self->recording_starts) {
        self->recording_starts = INFINITY;
        self->earlier_film_frames = self->film_frames;
        self->recorded_frames =
            (ticker){now, is_time_lapse ? options->time_lapse : 1.0 / SHOW_FRAME_RATE, 0};
        if (recorder_start(&self->recorder, options->record, options->record_quota, self->width,
                           self->height, is_time_lapse, options->log, error) != VIV_OK) {
            options->log("nothing is recorded: %s", error->message);
        }
    }
    if (recorder_is_ready(self->recorder) && ticker_take(&self->recorded_frames, now) > 0) {
        const uint8_t *pixels = NULL;
        VIV_TRY(renderer_read(self->renderer, &pixels, error));
        if (is_time_lapse && options->limits_flashes) {
            VIV_TRY(limit_time_lapse(self, &pixels, error));
        }
        recorder_add(self->recorder, pixels,
                     is_time_lapse ? self->film_frames++ - self->earlier_film_frames
                                   : self->recorded_frames.ticks - 1);
    }
    return VIV_OK;
}

static viv_status take_snapshot(show_loop *self, double now, viv_error *error) {
    if (self->options.snapshots.folder != NULL && ticker_take(&self->snapshots, now) > 0) {
        void *png = NULL;
        size_t size = 0;
        VIV_TRY(renderer_encode_png(self->renderer, &png, &size, error));
        snapshot_folder_add(&self->options.snapshots, png, size);
        free(png);
    }
    return VIV_OK;
}

static viv_status play_frame(show_loop *self, double now, viv_error *error) {
    const show_loop_options *options = &self->options;
    int width = options->screen.width != 0 ? options->screen.width : OFFSCREEN_WIDTH;
    int height = options->screen.height != 0 ? options->screen.height : OFFSCREEN_HEIGHT;
    if (!options->offscreen && !screen_measure(&self->view, &width, &height)) {
        self->input.quit = true;
        return VIV_OK;
    }
    if (self->scene == NULL) {
        VIV_TRY(show_new(&self->scene, &options->scene, width, height, now, error));
    }
    show_resize(self->scene, width, height);
    VIV_TRY(fit_source(self, error));
    if (!options->offscreen) {
        VIV_TRY(buttons_poll(&self->input, self->scene, now, error));
    }
    VIV_TRY(advance(self, now, error));
    fit_recording(self, now);
    VIV_TRY(draw(self, now, error));
    renderer_set_upright(self->renderer); /* What is kept is watched on other screens. */
    VIV_TRY(record(self, now, error));
    return take_snapshot(self, now, error);
}

static viv_status play(show_loop *self, viv_error *error) {
    const show_loop_options *options = &self->options;
    double start = viv_now();
    double end = options->seconds > 0 ? options->seconds : INFINITY;
    self->frames = (ticker){0, 1.0 / SHOW_FRAME_RATE, 0};
    self->snapshots =
        (ticker){fmin(fmin(options->snapshot_seconds, FIRST_SNAPSHOT_SECONDS), end / 2),
                 options->snapshot_seconds, 0};
    for (double now = 0; now < end && !self->input.quit && !viv_cancel_requested(options->stop);) {
        ticker_take(&self->frames, now);
        VIV_TRY(play_frame(self, now, error));
        double wait = ticker_next(&self->frames) - (viv_now() - start);
        if (self->has_source) {
            frame_source_wait(&self->camera, wait);
        } else if (wait > 0) {
            SDL_Delay((Uint32)ceil(wait * 1000));
        }
        self->report.seconds = now = viv_now() - start;
    }
    return VIV_OK;
}

/* Runs the show, once a GL context is current. */
static viv_status run_with_gl(void *context, viv_error *error) {
    show_loop *self = context;
    viv_status status = renderer_new(&self->renderer, error);
    if (status == VIV_OK) {
        float density = self->options.offscreen ? 1 : sdl_density(&self->view.sdl);
        status = show_layers_new(&self->layers, self->renderer, density, error);
    }
    status = status == VIV_OK ? flash_limiter_new(&self->limiter, error) : status;
    status = status == VIV_OK ? flash_limiter_new(&self->film_limiter, error) : status;
    status = status == VIV_OK ? play(self, error) : status;
    close_scene(self);
    flash_limiter_free(self->film_limiter);
    flash_limiter_free(self->limiter);
    show_layers_free(self->layers);
    renderer_free(self->renderer);
    return status;
}

static viv_status run_on_screen(void *context, viv_error *error) {
    show_loop *self = context;
    /* Nothing is left over from before a visit to another console. */
    *self = (show_loop){.options = self->options,
                        .view = self->view,
                        .input.ends_on_input = self->options.ends_on_input};
    if (!self->options.screen.is_inside && SDL_InitSubSystem(SDL_INIT_JOYSTICK) != 0) {
        self->options.log("gamepads will not work: %s", SDL_GetError());
    }
    return run_with_gl(self, error);
}

viv_status show_loop_run(const show_loop_options *options, show_loop_report *report,
                         viv_error *error) {
    show_loop *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    self->options = *options;
    viv_status status = options->offscreen ? offscreen_run(run_with_gl, self, error)
                                           : screen_run(&self->view, &options->screen,
                                                        options->stop, run_on_screen, self, error);
    *report = self->report;
    free(self);
    return status;
}

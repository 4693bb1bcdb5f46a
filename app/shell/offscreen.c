#include "shell/offscreen.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "gpu/gl_context.h"
#include "shell/child.h"
#include "view/renderer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* These arguments make ffmpeg read the renderer's frames. */
#define FFMPEG_FROM_FRAMES(size, rate)                                                             \
    "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-framerate", rate, \
        "-probesize", "32", "-i", "pipe:0"

enum {
    USUAL_RATE = 25,
    SHORT_FILM_FRAMES = 30,
    SHORT_FILM_RATE = 10
};

typedef struct render_job {
    viv_universe *universe;
    const offscreen_options *options;
    film plan;
    renderer *renderer;
    picture frame;
} render_job;

static viv_status draw_frame(render_job *self, int64_t index, viv_error *error) {
    VIV_TRY(film_frame(&self->plan, self->universe, index, &self->frame, error));
    return renderer_update(self->renderer, &self->frame, error);
}

static viv_status start_encoder(const render_job *self, child *encoder, int file, int *frames,
                                viv_error *error) {
    int asked = self->options->frames_a_second;
    int usual = self->plan.frames <= SHORT_FILM_FRAMES ? SHORT_FILM_RATE : USUAL_RATE;
    char size[32];
    char rate[16];
    snprintf(size, sizeof size, "%dx%d", self->plan.view.width, self->plan.view.height);
    snprintf(rate, sizeof rate, "%d", asked != 0 ? asked : usual);
    /* Each frame gets its own palette, as one palette for all would hold every frame in memory. */
    const char *with_palette = "vflip,split[a][b];[a]palettegen=stats_mode=single[p];"
                               "[b][p]paletteuse=new=1:dither=none";
    /* clang-format off */
    const char *gif[] = {
        FFMPEG_FROM_FRAMES(size, rate), "-vf", with_palette, "-loop", "0", "-f", "gif", "pipe:1", NULL};
    const char *mp4[] = {
        FFMPEG_FROM_FRAMES(size, rate), FFMPEG_FOR_H264, "-crf", "18", "-preset", "veryfast",
        "-movflags", "+faststart", "-f", "mp4", "-y", "file:/dev/stdout", NULL};
    /* clang-format on */
    return child_start(encoder, self->options->format == OFFSCREEN_GIF ? gif : mp4, CHILD_ENCODES,
                       file, frames, error);
}

static viv_status send_frames(render_job *self, int frames, viv_error *error) {
    size_t bytes = (size_t)self->plan.view.width * (size_t)self->plan.view.height * 4;
    for (int64_t index = 0; index < self->plan.frames; index++) {
        const uint8_t *pixels = NULL;
        self->options->progress((uint64_t)index, (uint64_t)self->plan.frames);
        VIV_TRY(draw_frame(self, index, error));
        VIV_TRY(renderer_read(self->renderer, &pixels, error));
        VIV_TRY(viv_file_write(frames, pixels, bytes, self->options->film.cancel, error));
    }
    return VIV_OK;
}

static viv_status write_video(const void *job, int file, viv_error *error) {
    render_job *self = *(render_job *const *)job;
    const viv_cancel *cancel = self->options->film.cancel;
    child encoder;
    int frames = -1;
    VIV_TRY(start_encoder(self, &encoder, file, &frames, error));
    viv_status status = send_frames(self, frames, error);
    close(frames);
    /* A write error means that ffmpeg has ended, and it may have said why. */
    bool may_finish = status == VIV_OK || status == VIV_ERR_IO;
    if (!may_finish || !child_reap(&encoder, INFINITY, cancel)) {
        child_kill(&encoder);
        child_reap(&encoder, INFINITY, NULL);
    }
    VIV_TRY(viv_check_cancel(cancel, error));
    return may_finish && encoder.failed
               ? VIV_FAIL(error, VIV_ERR_IO, "ffmpeg failed: %s", encoder.message)
               : status;
}

static viv_status render(render_job *self, viv_error *error) {
    film_options wanted = self->options->film;
    wanted.is_still = self->options->format == OFFSCREEN_PNG;
    wanted.colours = theme_or_default(wanted.colours);
    wanted.lead_in =
        wanted.colours.cell_colours > 1 ? RENDERER_MEMORY_FRAMES : wanted.colours.trail;
    VIV_TRY(renderer_new(&self->renderer, error));
    VIV_TRY(film_plan(&self->plan, self->universe, &wanted, error));
    if (self->plan.view.level > 0) { /* A view that is zoomed out has trails, but no ages. */
        self->plan.lead_in = viv_min(self->plan.lead_in, wanted.colours.trail);
    }
    for (int64_t index = -self->plan.lead_in; index < 0; index++) {
        VIV_TRY(draw_frame(self, index, error));
    }
    if (!wanted.is_still) {
        return viv_file_fill(self->options->path, write_video, &self, wanted.cancel, NULL, error);
    }
    void *png = NULL;
    size_t size = 0;
    VIV_TRY(draw_frame(self, 0, error));
    VIV_TRY(renderer_encode_png(self->renderer, &png, &size, error));
    viv_status status = viv_file_replace(self->options->path, png, size, error);
    free(png);
    return status;
}

viv_status offscreen_run(viv_status (*work)(void *context, viv_error *error), void *context,
                         viv_error *error) {
    viv_gl_context gl;
    if (viv_gl_open(&gl, (viv_gl_options){0}, error) != VIV_OK) {
        viv_error_prefix(error, "pictures need GL, such as libegl-mesa0 with libgl1-mesa-dri");
        return VIV_ERR_DEVICE;
    }
    viv_status status = viv_gl_enter(&gl, error);
    status = status == VIV_OK ? viv_gl_leave(&gl, work(context, error), error) : status;
    viv_gl_close(&gl);
    return status;
}

static viv_status render_and_clear_up(void *context, viv_error *error) {
    render_job *self = context;
    viv_status status = render(self, error);
    renderer_free(self->renderer);
    picture_free(&self->frame);
    return status;
}

viv_status offscreen_render(viv_universe *universe, const offscreen_options *options,
                            viv_error *error) {
    return offscreen_run(render_and_clear_up,
                         &(render_job){.universe = universe, .options = options}, error);
}

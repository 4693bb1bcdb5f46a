#include "shell/video.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static viv_status start_encoder(video *film, video_format format, int input, viv_error *error) {
    char size[32];
    char rate[16];
    snprintf(size, sizeof size, "%dx%d", format.width, format.height);
    snprintf(rate, sizeof rate, "%d", format.frames_a_second);
#define READ_FRAMES                                                                                \
    "ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-r", rate,   \
        "-i", "pipe:0", "-vf"
    /* A palette for each frame streams, where one for all would hold every frame in memory. */
    const char *with_palette = "vflip,split[a][b];[a]palettegen=stats_mode=single[p];"
                               "[b][p]paletteuse=new=1:dither=none";
    const char *gif[] = {READ_FRAMES, with_palette, "-loop", "0", "-f", "gif", "pipe:1", NULL};
    const char *mp4[] = {READ_FRAMES,
                         "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2",
                         "-pix_fmt",
                         "yuv420p",
                         "-crf",
                         "18",
                         "-preset",
                         "veryfast",
                         "-movflags",
                         "+faststart",
                         "-f",
                         "mp4",
                         "file:/dev/stdout",
                         NULL};
    return child_start(&film->encoder, format.is_gif ? gif : mp4, input, film->file.descriptor,
                       error);
}

viv_status video_start(video *film, const char *path, video_format format, const viv_cancel *cancel,
                       viv_error *error) {
    *film =
        (video){.frame_bytes = (size_t)format.width * (size_t)format.height * 4, .cancel = cancel};
    VIV_TRY(viv_replacement_start(&film->file, path, cancel, error));
    int ends[2] = {-1, -1};
    viv_status status = pipe2(ends, O_CLOEXEC) == 0
                            ? start_encoder(film, format, ends[0], error)
                            : VIV_FAIL(error, VIV_ERR_IO, "%s", strerror(errno));
    close(ends[0]);
    film->frames = ends[1];
    if (status != VIV_OK) {
        close(film->frames);
        viv_replacement_abandon(&film->file);
    }
    return status;
}

viv_status video_add(video *film, const uint8_t *pixels, viv_error *error) {
    return viv_file_write(film->frames, pixels, film->frame_bytes, film->cancel, error);
}

viv_status video_finish(video *film, viv_status status, viv_error *error) {
    close(film->frames);
    bool may_finish = status == VIV_OK || status == VIV_ERR_IO;
    if (!may_finish || !child_reap(&film->encoder, INFINITY, film->cancel)) {
        child_kill(&film->encoder);
        child_reap(&film->encoder, INFINITY, NULL);
    }
    if (viv_cancel_requested(film->cancel)) {
        status = VIV_FAIL_CANCELLED(error);
    } else if (may_finish && film->encoder.failed) {
        status = VIV_FAIL(error, VIV_ERR_IO, "ffmpeg failed: %s", film->encoder.complaint);
    }
    if (status != VIV_OK) {
        viv_replacement_abandon(&film->file);
        return status;
    }
    return viv_replacement_commit(&film->file, error);
}

#include "shell/video.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static viv_status start_encoder(video *film, video_format format, viv_error *error) {
    char size[32];
    char rate[16];
    snprintf(size, sizeof size, "%dx%d", format.width, format.height);
    snprintf(rate, sizeof rate, "%d", format.frames_a_second);
    /* A palette for each frame streams, where one for all would hold every frame in memory. */
    const char *with_palette = "vflip,split[a][b];[a]palettegen=stats_mode=single[p];"
                               "[b][p]paletteuse=new=1:dither=none";
    /* clang-format off */
    const char *gif[] = {
        FFMPEG_FROM_FRAMES(size, rate), "-vf", with_palette, "-loop", "0", "-f", "gif", "pipe:1", NULL};
    const char *mp4[] = {
        FFMPEG_FROM_FRAMES(size, rate), FFMPEG_FOR_H264, "-crf", "18", "-preset", "veryfast",
        "-movflags", "+faststart", "-f", "mp4", "-y", "file:/dev/stdout", NULL};
    /* clang-format on */
    return child_start(&film->encoder, format.is_gif ? gif : mp4, CHILD_ENCODES,
                       film->file.descriptor, &film->frames, error);
}

viv_status video_start(video *film, const char *path, video_format format, const viv_cancel *cancel,
                       viv_error *error) {
    *film =
        (video){.frame_bytes = (size_t)format.width * (size_t)format.height * 4, .cancel = cancel};
    VIV_TRY(viv_replacement_start(&film->file, path, cancel, error));
    viv_status status = start_encoder(film, format, error);
    if (status != VIV_OK) {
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

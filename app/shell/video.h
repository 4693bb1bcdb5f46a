/* Encoding frames as a GIF or an MP4, through the ffmpeg program. */
#ifndef VIV_SHELL_VIDEO_H
#define VIV_SHELL_VIDEO_H

#include "base/file.h"
#include "shell/child.h"

typedef struct video {
    viv_replacement file;
    child encoder;
    int frames; /* a descriptor: its input */
    size_t frame_bytes;
    const viv_cancel *cancel;
} video;

typedef struct video_format {
    bool is_gif;
    int width, height, frames_a_second;
} video_format;

viv_status video_start(video *film, const char *path, video_format format, const viv_cancel *cancel,
                       viv_error *error);
/* RGBA rows from the bottom up. */
viv_status video_add(video *film, const uint8_t *pixels, viv_error *error);
/* Puts the file in place if `status` is VIV_OK, and otherwise leaves nothing. */
viv_status video_finish(video *film, viv_status status, viv_error *error);

#endif

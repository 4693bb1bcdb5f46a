/* Encoding frames as a GIF or an MP4, through the ffmpeg program. */
#ifndef VIV_SHELL_VIDEO_H
#define VIV_SHELL_VIDEO_H

#include "base/file.h"
#include "shell/child.h"

/* ffmpeg's words for reading the renderer's frames. */
#define FFMPEG_FROM_FRAMES(size, rate)                                                             \
    "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-framerate", rate, \
        "-probesize", "32", "-i", "pipe:0"

/* And for making H.264 of them, which needs even sides. Left alone, ffmpeg uses BT.601 and does not
 * say so, and players take a large picture for BT.709. */
#define FFMPEG_FOR_H264                                                                            \
    "-vf", "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt",         \
        "yuv420p", "-colorspace", "bt709"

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

/* A frame source gives grey frames from a camera, a video, a still picture or the test scene, on
 * the caller's clock.
 *
 * No call waits for the source. One that is missing, ends or stalls is logged once, and tried again
 * every few seconds. Only the newest frame is kept. */
#ifndef VIV_SHELL_SHOW_FRAME_SOURCE_H
#define VIV_SHELL_SHOW_FRAME_SOURCE_H

#include "shell/child.h"
#include "shell/show/log.h"

#include <vivace/image.h>

#include <limits.h>

typedef struct frame_source_options {
    const char *source;              /* a path, "test", or NULL for the first camera that works */
    const char *devices;             /* the folder /dev */
    int camera_width, camera_height; /* 0 chooses */
    show_log log;
} frame_source_options;

typedef struct frame_source {
    frame_source_options options;
    char path[PATH_MAX]; /* A camera's path becomes its stable link, once it has been seen. */
    bool is_test, is_still, is_file;
    bool has_given_picture;
    unsigned cameras_tried;
    child decoder;
    int frames; /* the descriptor of the decoder's output, or -1 */
    viv_image newest, arriving, shown;
    size_t arrived; /* the bytes of `arriving` that have come */
    bool is_fresh, is_lost;
    double first_frame; /* the time of this decoder's first frame, or NAN */
    double deadline;    /* for the next frame, or with no decoder, the time of the next try */
} frame_source;

/* Frames are fitted to that size. Close the source even if this fails. */
viv_status frame_source_open(frame_source *source, const frame_source_options *options, int width,
                             int height, viv_error *error);
void frame_source_close(frame_source *source);

/* Takes in what arrives for that many real seconds. */
void frame_source_wait(frame_source *source, double seconds);
/* Gives the newest frame, or NULL if there has been none since the last call. */
const viv_image *frame_source_take(frame_source *source, double now);

#endif

/* Grey frames from a camera, a video, a still picture or the test scene, on the caller's clock.
 *
 * No call waits for the source. One that is missing, ends or stalls is logged once, and tried again
 * every few seconds. Only the newest frame is kept. */
#ifndef VIV_SHELL_SHOW_FEED_H
#define VIV_SHELL_SHOW_FEED_H

#include "shell/child.h"
#include "shell/show/log.h"

#include <vivace/image.h>

#include <limits.h>

typedef struct feed_options {
    const char *source;              /* a path, "test", or NULL for the first camera */
    const char *devices;             /* the folder /dev */
    int camera_width, camera_height; /* 0 chooses */
    show_log log;
} feed_options;

typedef struct feed {
    feed_options options;
    char path[PATH_MAX]; /* a camera's stable one, once it has been seen */
    bool is_test, is_still, is_file;
    child decoder;
    int frames; /* a descriptor: its output, or -1 */
    viv_image newest, arriving, shown;
    size_t arrived; /* bytes */
    bool is_fresh, is_lost;
    double first_frame; /* when this decoder gave it, or NAN */
    double deadline;    /* for the next frame, or with no decoder, the time of the next try */
} feed;

/* Frames fit that size. Close it even if this fails. */
viv_status feed_open(feed *source, const feed_options *options, int width, int height,
                     viv_error *error);
void feed_close(feed *source);

/* Takes in what arrives for that many real seconds. */
void feed_wait(feed *source, double seconds);
/* The newest frame, or NULL if there has been none since the last call. */
const viv_image *feed_take(feed *source, double now);

#endif

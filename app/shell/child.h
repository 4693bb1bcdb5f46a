/* A child is an ffmpeg that works for this process, and dies with it however it ends.
 *
 * It gets its files as standard input and output, so it never sees or parses a name. */
#ifndef VIV_SHELL_CHILD_H
#define VIV_SHELL_CHILD_H

#include <vivace/base.h>

#include <sys/types.h>

/* These make H.264, which needs even sides. Left alone, ffmpeg uses BT.601 and does not say so, and
 * players take a large picture for BT.709. */
#define FFMPEG_FOR_H264                                                                            \
    "-vf", "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt",         \
        "yuv420p", "-colorspace", "bt709"

typedef struct child {
    pid_t id;   /* 0 when there is none */
    int errors; /* the descriptor of a file with the start of its standard error */
    bool failed;
    char message[200]; /* the first line of that file once it has ended, or "" */
} child;

typedef enum child_job {
    CHILD_ENCODES, /* from a pipe to the file */
    CHILD_DECODES  /* from the file to a pipe */
} child_job;

/* `*frames` gets this end of the pipe, which never blocks, or -1. `arguments` end with NULL. Call
 * this only on the main thread, as the child dies with the thread. */
viv_status child_start(child *self, const char *const *arguments, child_job job, int file,
                       int *frames, viv_error *error);
void child_kill(const child *self);
/* Gives true once the child has ended. It waits up to `seconds` for that, unless cancelled. */
bool child_reap(child *self, double seconds, const viv_cancel *cancel);

#endif

/* An ffmpeg that works for this process, and dies with it however it ends.
 *
 * Files are given to it as standard input and output, so that it never sees, or parses, a name. */
#ifndef VIV_SHELL_CHILD_H
#define VIV_SHELL_CHILD_H

#include <vivace/base.h>

#include <sys/types.h>

typedef struct child {
    pid_t id;       /* 0 when there is none */
    int complaints; /* a descriptor: the start of its standard error */
    bool failed;
    char complaint[200]; /* its first, once it has ended; or "" */
} child;

typedef enum child_job {
    CHILD_ENCODES, /* from a pipe to the file */
    CHILD_DECODES  /* from the file to a pipe */
} child_job;

/* `*frames` gets this end of the pipe, which never blocks, or -1. `arguments` end with NULL. Only
 * for the main thread, as the child dies with the thread. */
viv_status child_start(child *worker, const char *const *arguments, child_job job, int file,
                       int *frames, viv_error *error);
void child_kill(const child *worker);
/* True once it has ended. Waits for that up to `seconds`, and no longer if cancelled. */
bool child_reap(child *worker, double seconds, const viv_cancel *cancel);

#endif

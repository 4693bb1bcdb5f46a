/* The file that a recording goes to, and the room that it may take.
 *
 * A show that starts again goes on from show.mp4 to show-2.mp4, and all these parts share one
 * quota. Nothing is ever deleted or overwritten to make room. */
#ifndef VIV_SHELL_SHOW_RECORDING_FILE_H
#define VIV_SHELL_SHOW_RECORDING_FILE_H

#include <vivace/base.h>

#include <limits.h>

typedef struct recording_file {
    char path[PATH_MAX];
    int descriptor;
    uint64_t quota, other_parts; /* bytes */
    uint64_t margin;             /* This many more bytes may come after the last check. */
} recording_file;

/* Opens the first part that is missing or empty. Fails if there is no room for it. The caller
 * closes the descriptor. `path` has an ending. */
viv_status recording_file_open(recording_file *self, const char *path, uint64_t quota,
                               uint64_t margin, viv_error *error);
/* Fails once the quota is reached or the disk is nearly full. */
viv_status recording_file_check_room(const recording_file *self, viv_error *error);

#endif

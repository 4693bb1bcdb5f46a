/* Finding V4L2 cameras, and choosing among their modes. `devices` is the folder /dev. */
#ifndef VIV_SHELL_SHOW_WEBCAM_H
#define VIV_SHELL_SHOW_WEBCAM_H

#include <vivace/base.h>

#include <limits.h>
#include <stdio.h>

enum {
    WEBCAM_MOST_MODES = 128
};

typedef struct webcam_mode {
    const char *format; /* as ffmpeg names it */
    int width, height;
    double rate; /* the highest, in frames a second */
} webcam_mode;

typedef struct webcam {
    char name[33];
    bool needs_setup; /* It gives no picture until a program has set up the chips behind it. */
    int count;
    webcam_mode modes[WEBCAM_MOST_MODES];
} webcam;

/* Opens a camera or any other source, without waiting for it. Messages start with the path. */
viv_status webcam_open(const char *devices, const char *path, int *descriptor, viv_error *error);
/* Gives false for anything that does not capture video, such as a file or a metadata node. */
bool webcam_describe(int descriptor, webcam *found);
/* Gives the camera of that index, going round again after the last. Those that need setting up, as
 * the dozens of nodes of an Intel IPU6 do, are left out here and in the list. */
viv_status webcam_find(const char *devices, unsigned index, char path[PATH_MAX], viv_error *error);
/* Turns the path into one that survives replugging, if there is one. */
void webcam_make_stable(const char *devices, char path[PATH_MAX]);

/* Picks a smooth mode, raw if that is as smooth as MJPEG. The mode has just that size if `exact`,
 * and otherwise the least that fills it. Gives NULL if there is none. */
const webcam_mode *webcam_choose(const webcam *found, int width, int height, bool exact);

/* Prints each camera with its modes. Fails if there is none that can be used. */
viv_status webcam_list(const char *devices, FILE *to, viv_error *error);

#endif

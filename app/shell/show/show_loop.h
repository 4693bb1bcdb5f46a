/* The show loop joins a show to its screen, its camera, its clock, its recording and its
 * snapshots. */
#ifndef VIV_SHELL_SHOW_SHOW_LOOP_H
#define VIV_SHELL_SHOW_SHOW_LOOP_H

#include "scene/show/show.h"
#include "shell/show/frame_source.h"
#include "shell/show/snapshot_folder.h"

typedef struct screen_options {
    int width, height; /* of a window; 0 fills the display */
    int display;
    bool spans;           /* The show spans every display, where that can be done. */
    bool is_inside;       /* The show is inside another program's X11 window. */
    unsigned long parent; /* that window; 0 is the root */
} screen_options;

typedef struct show_loop_options {
    show_options scene;
    screen_options screen;
    frame_source_options camera;
    bool offscreen, ends_on_input, limits_flashes;
    double seconds;            /* the show's length, or 0 for no end */
    const char *record;        /* a path, or NULL */
    uint64_t record_quota;     /* bytes */
    double time_lapse;         /* seconds between recorded frames; 0 records all */
    snapshot_folder snapshots; /* None are taken if it has no folder. */
    double snapshot_seconds;
    show_log log;
    const viv_cancel *stop;
} show_loop_options;

typedef struct show_loop_report {
    int64_t frames, dimmed_frames;
    double seconds, scene_seconds; /* in all, and in the scene's own work */
} show_loop_report;

/* Returns when the time is up, the user quits, or `stop` is requested. */
viv_status show_loop_run(const show_loop_options *options, show_loop_report *report,
                         viv_error *error);

#endif

/* Running a show: its screen, its camera, its clock, and what is kept of it. */
#ifndef VIV_SHELL_SHOW_VENUE_H
#define VIV_SHELL_SHOW_VENUE_H

#include "scene/show/show.h"
#include "shell/show/album.h"
#include "shell/show/feed.h"

typedef struct screen_options {
    int width, height; /* of a window; 0 fills the display */
    int display;
    bool spans;           /* every display, where that can be done */
    bool is_inside;       /* another program's X11 window */
    unsigned long parent; /* that window; 0 is the root */
} screen_options;

typedef struct venue_options {
    show_options scene;
    screen_options screen;
    feed_options camera;
    bool offscreen, ends_on_input, limits_flashes;
    double seconds;     /* 0 has no end */
    const char *record; /* a path, or NULL */
    double time_lapse;  /* seconds between recorded frames; 0 records all */
    album snapshots;    /* none without a folder */
    double snapshot_seconds;
    show_log log;
    const viv_cancel *stop;
} venue_options;

typedef struct venue_report {
    int64_t frames, dimmed_frames;
    double seconds, scene_seconds; /* in all, and in the scene's own work */
} venue_report;

/* Returns when the time is up, the user quits, or `stop` is requested. */
viv_status venue_run(const venue_options *options, venue_report *report, viv_error *error);

#endif

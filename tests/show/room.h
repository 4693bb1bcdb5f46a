/* A room as a cheap camera sees it, for tests of what becomes cells. */
#ifndef VIV_TESTS_SHOW_ROOM_H
#define VIV_TESTS_SHOW_ROOM_H

#include "show/driver.h"

enum {
    ROOM_WIDTH = 240,
    ROOM_HEIGHT = 136,
    FIGURE_RADIUS = 36
};

/* A figure is a mottled disc. It is out of sight if its x is 0. */
typedef struct room {
    bool has_bricks;
    bool is_rough;    /* The wall has detail that is as fine and as faint as noise. */
    double light;     /* 1 is bright. */
    double spotlight; /* the extra light at the left edge, which falls away to the right */
    double noise;     /* the standard deviation at a grey of 40 */
    bool has_grain;   /* Noise grows with the light, and neighbours share it. */
    double x, speed;  /* the visitor's, in pixels and pixels a second */
    double sway;      /* in pixels */
    double chair_x;   /* a second figure, which stands quite still */
    int shift;        /* of the wall, in pixels */
} room;

/* Starts a camera show that does not mirror. */
driver start_room(show_options options);
/* Plays for a time, and moves the visitor on. */
void film(driver *run, room *set, double seconds);

/* Counts the camera's cells that lie on the figure at `x`, or with `on` false, well away from it.
 */
int count_cells(const driver *run, double x, bool on);
/* Compares the camera's cells with those of the visitor alone in bright light and with no noise.
 * Gives the cells in both as a share of those in either. */
double likeness(const driver *run, double x);

#endif

/* Small creatures that roam the stage as outlines, and leave live cells in their wake. */
#ifndef VIV_SCENE_SHOW_CRITTERS_H
#define VIV_SCENE_SHOW_CRITTERS_H

#include "scene/show/stage.h"

typedef enum critter_state {
    CRITTER_WANDER, /* when nothing else calls */
    CRITTER_SEEK,   /* quiet ground, after a while on busy ground */
    CRITTER_FLEE,   /* from a crowd ahead */
    CRITTER_REST,   /* when its energy is spent */
    CRITTER_STATES
} critter_state;

typedef struct critter {
    critter_state state;
    double seconds_in_state;
    double x, y, heading; /* in cells and radians */
    double speed, turning;
    double energy; /* from 1 down to 0 */
    double goal_x, goal_y;
    double breath; /* an angle */
    int shape;
} critter;

enum {
    MOST_CRITTERS = 48
};

typedef struct herd {
    int count;
    critter members[MOST_CRITTERS];
} herd;

/* As many as suit the stage. */
void herd_gather(herd *critters, stage *ground);
/* Each one looks around, moves for that long, and draws itself into the cells. */
void herd_roam(herd *critters, stage *ground, double seconds);

#endif

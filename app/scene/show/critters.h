/* Critters are small creatures that roam the torus, and leave a trail of live cells. */
#ifndef VIV_SCENE_SHOW_CRITTERS_H
#define VIV_SCENE_SHOW_CRITTERS_H

#include "scene/show/torus.h"

typedef enum critter_state {
    CRITTER_WANDER, /* It does this when no other state applies. */
    CRITTER_SEEK,   /* It heads for a quiet place, after a while in a busy one. */
    CRITTER_FLEE,   /* It turns from a crowd ahead. */
    CRITTER_REST,   /* It has spent its energy. */
    CRITTER_STATES
} critter_state;

typedef enum critter_shape {
    CRITTER_FISH,
    CRITTER_BEETLE,
    CRITTER_JELLYFISH,
    CRITTER_BUTTERFLY,
    CRITTER_SHAPES
} critter_shape;

enum {
    ALL_CRITTER_SHAPES = (1 << CRITTER_SHAPES) - 1
};

typedef struct critter_settings {
    int count;       /* 0 suits the size of the torus. */
    double size;     /* times the usual */
    unsigned shapes; /* a bit for each that is used, and at least one */
} critter_settings;

typedef struct critter {
    critter_state state;
    double seconds_in_state;
    double x, y, heading; /* in cells and radians */
    double speed, turning;
    double energy; /* from 1 down to 0 */
    double goal_x, goal_y;
    critter_shape shape;
    double stride;               /* the phase of its limbs, in radians */
    double bend;                 /* of its body, into a turn */
    double mood[CRITTER_STATES]; /* from 0 to 1: how much of each state it shows */
} critter;

enum {
    MOST_CRITTERS = 48
};

typedef struct critter_list {
    int count;
    critter members[MOST_CRITTERS];
    double radius; /* of each, in cells */
} critter_list;

/* Adds, removes and changes critters to suit the settings. The list starts as zeros. */
void critter_list_fit(critter_list *critters, torus *grid, const critter_settings *settings);
/* Each critter looks around, moves for that long, and sows cells behind it. */
void critter_list_move(critter_list *critters, torus *grid, double seconds);

#endif

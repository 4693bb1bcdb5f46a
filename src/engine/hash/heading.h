/* The ways that ships move, and the hints about them that the ids of leaves carry. */
#ifndef VIV_ENGINE_HASH_HEADING_H
#define VIV_ENGINE_HASH_HEADING_H

#include "engine/hash/arena.h"

enum {
    VIV_AXES = 4
};

/* A move takes a ship by `x` and `y` in VIV_SHIP_PERIOD generations. */
typedef struct viv_ship_move {
    int axis;
    viv_heading heading;
    int x, y;
} viv_ship_move;

/* Gliders have the first two axes, and the light, middle and heavy spaceships the others. */
static inline viv_ship_move viv_move_along(int axis, viv_heading heading) {
    static const int forward[VIV_AXES][2] = {{1, 1}, {-1, 1}, {2, 0}, {0, 2}};
    int sign = heading == VIV_FORWARD ? 1 : -1;
    return (viv_ship_move){axis, heading, sign * forward[axis][0], sign * forward[axis][1]};
}

/* Gives the heading of a tile's result, if all of its cells came there as ships would. */
viv_heading viv_heading_of_middle(const viv_hash_tile *tile, const viv_hash_leaf *middle);
/* Gives the heading that all live leaves of a tile have. A short step passes that on, so that the
 * same cells mostly keep the same id. */
viv_heading viv_common_heading(const viv_hash_key *tile);

#endif

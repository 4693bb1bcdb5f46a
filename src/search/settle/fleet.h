/* A soup's ships, which are lifted off its field and moved by arithmetic until they come near
 * something. They may have any period. No two lifted ships will ever meet. */
#ifndef VIV_SEARCH_SETTLE_FLEET_H
#define VIV_SEARCH_SETTLE_FLEET_H

#include "search/settle/fold.h"
#include "search/settle/memo.h"

enum {
    VIV_MOST_SHIPS = 128, /* of those in the part that a fold keeps */
    VIV_SHAPE_SLOTS = 128
};

/* A shape that was seen alone. Analysing every one would take long, so most must turn up again. */
typedef struct viv_seen_shape {
    uint16_t hash, times;
    uint32_t first_round;
} viv_seen_shape;

typedef struct viv_soup_fleet {
    viv_field *field;
    viv_activity *activity;
    viv_memo *memo;
    size_t count;
    viv_seen_shape seen[VIV_SHAPE_SLOTS];
    viv_placed ships[VIV_MOST_SHIPS * (VIV_MOST_IMAGES + 1)];
} viv_soup_fleet;

/* Lifts each region that is just a ship. */
viv_status viv_fleet_lift(viv_soup_fleet *fleet, uint64_t round, viv_error *error);

typedef enum viv_landing {
    VIV_NONE_PUT_BACK,
    VIV_SOME_PUT_BACK,
    VIV_NO_ROOM /* on the field for one that had to be */
} viv_landing;

/* Puts back the ships that may meet a live cell, an area or an axis in the next round. `used` holds
 * all cells and areas. */
viv_landing viv_fleet_put_back(viv_soup_fleet *fleet, viv_field_box used);

static inline void viv_fleet_advance(viv_soup_fleet *fleet) {
    for (viv_placed *ship = fleet->ships; ship < fleet->ships + fleet->count; ship++) {
        *ship = (viv_placed){ship->cluster->next, viv_point_add(ship->at, ship->cluster->stride)};
    }
}

/* Whether every ship is past the rectangle for good, and none is heading for an axis. */
bool viv_fleet_has_left(const viv_soup_fleet *fleet, viv_rect ash);
/* Puts back the ships that are heading for an axis, and adds the images of the others. */
viv_status viv_fleet_unfold(viv_soup_fleet *fleet, viv_landing *landing, viv_error *error);

#endif

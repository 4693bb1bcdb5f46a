/* Ships that are lifted off a fenced run's field and moved by arithmetic, until they come near
 * something.
 *
 * No two lifted ships will ever meet. Their periods divide a round, so after each round a ship has
 * the same cells in another place. */
#ifndef VIV_SEARCH_SETTLE_FENCED_SHIPS_H
#define VIV_SEARCH_SETTLE_FENCED_SHIPS_H

#include "search/settle/memo.h"
#include "search/settle/windows.h"

enum {
    VIV_MOST_LIFTED = 256
};

typedef struct viv_lifted_ship {
    viv_placed placed;
    viv_point stride;    /* how far it moves in a round */
    viv_rect clear_zone; /* nothing can affect it in a round that starts with this area empty */
} viv_lifted_ship;

typedef struct viv_lifted_ships {
    viv_lifted_ship at[VIV_MOST_LIFTED];
    size_t count;
} viv_lifted_ships;

/* Lifts gliders from the quiet windows of the last round, and other small ships near the edge.
 * Unless it is `thorough`, it passes over gliders that have anything beside them. */
viv_status viv_ships_lift(viv_lifted_ships *lifted, viv_windows *field, viv_memo *memo,
                          bool thorough, viv_error *error);
/* Puts back the ships that may meet something in the next round, and moves the others through that
 * round. Returns false if a ship has no room on the field. */
bool viv_ships_advance(viv_lifted_ships *lifted, viv_windows *field);
/* Whether every lifted ship is past the rectangle for good. */
bool viv_ships_have_left(const viv_lifted_ships *lifted, viv_rect ash);

#endif

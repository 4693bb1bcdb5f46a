/* Ships that are lifted off the field, and cost next to nothing until they come near something.
 *
 * No two of them will ever meet. Their periods divide a round, so only their places change. */
#ifndef VIV_SEARCH_SETTLE_FLIGHT_H
#define VIV_SEARCH_SETTLE_FLIGHT_H

#include "search/settle_memo.h"

enum {
    VIV_MOST_LIFTED = 256
};

typedef struct viv_lifted {
    viv_placed placed;
    viv_point stride; /* in a round */
    viv_rect berth;   /* what must be empty when a round starts, for nothing to affect it */
} viv_lifted;

typedef struct viv_flight {
    viv_lifted ships[VIV_MOST_LIFTED];
    size_t count;
} viv_flight;

/* Lifts gliders from the quiet windows of the last round, and other small ships near the edge.
 * Unless it is `thorough`, it passes over gliders that have anything beside them. */
viv_status viv_flight_lift(viv_flight *flight, viv_field *field, viv_memo *memo, bool thorough,
                           viv_error *error);
/* Puts back those that may meet something in the next round, and takes the others through it. False
 * if one has no room on the field. */
bool viv_flight_advance(viv_flight *flight, viv_field *field);
/* Whether all are past the rectangle for good. */
bool viv_flight_has_left(const viv_flight *flight, viv_rect ash);

#endif

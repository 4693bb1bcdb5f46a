/* What the application needs of a viv_reaction, beside the public calls. */
#ifndef VIV_SEARCH_CRAWLERS_TRACK_TEXT_H
#define VIV_SEARCH_CRAWLERS_TRACK_TEXT_H

#include <vivace/crawlers.h>

#include "pattern/isometry.h"

/* Gives the map from the active pattern to where it comes back. */
viv_isometry viv_reaction_map(const viv_reaction *reaction, viv_rect active_bounds);
/* Gives viv_track_motion's result without reading the active pattern again. */
viv_motion viv_track_motion_of(const viv_reaction *reaction, viv_rect active_bounds);

#endif

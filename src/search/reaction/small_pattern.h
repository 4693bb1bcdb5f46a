/* The patterns that a search places and looks for, as lists of cells. */
#ifndef VIV_SEARCH_REACTION_SMALL_PATTERN_H
#define VIV_SEARCH_REACTION_SMALL_PATTERN_H

#include "analysis/motion.h"
#include "analysis/step.h"

enum {
    VIV_SMALL_SIDE = 40, /* the longest side that such a pattern may have */
    VIV_SMALL_ZONE = (VIV_SMALL_SIDE + 2) * (VIV_SMALL_SIDE + 2) /* its cells with their border */
};

/* Refuses a pattern that is too large. `what` names it in the message. */
viv_status viv_check_small(viv_rect bounds, const char *what, viv_error *error);
/* Refuses a pattern whose live cells do not follow `life` on the plane. */
viv_status viv_check_search_rule(const viv_pattern *pattern, viv_rule life, const char *what,
                                 viv_error *error);
/* This also refuses a pattern that is empty. */
viv_status viv_check_searchable(const viv_pattern *pattern, viv_rule life, const char *what,
                                viv_error *error);
/* Lists the cells with their top-left corner at (0, 0), or refuses a pattern that is empty, too
 * large, or under another rule. */
viv_status viv_small_pattern_cells(viv_cells *cells, const viv_analysis_setup *setup,
                                   const viv_pattern *pattern, const char *what, viv_error *error);
/* Lists the cells of an RLE body, with their top-left corner at `corner`. */
viv_status viv_cells_of_rle(viv_cells *cells, const char *rle, viv_point corner,
                            const viv_limits *limits, viv_error *error);
/* Lists the dead cells that touch a live one. */
viv_status viv_cells_border(viv_cells *border, const viv_cells *cells, viv_error *error);

#endif

/* Checking rules and grids that callers filled in. */
#ifndef VIV_PATTERN_RULE_H
#define VIV_PATTERN_RULE_H

#include <vivace/rule.h>

viv_status viv_check_rule(viv_rule rule, viv_error *error);
viv_status viv_check_grid(viv_grid grid, viv_error *error);
/* Fails if cells with this bounding box would be cropped. */
viv_status viv_check_within_grid(viv_rect bounds, viv_grid grid, viv_error *error);

/* Reads what follows the colon in a rule. */
viv_status viv_grid_parse_suffix(const char *suffix, viv_grid *grid, viv_error *error);

enum {
    VIV_GRID_TEXT_SIZE = 64
};

/* For messages, such as "a 100x80 torus". */
const char *viv_grid_describe(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]);

#endif

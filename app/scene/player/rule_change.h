/* What becomes of a pattern's states under another rule. */
#ifndef VIV_SCENE_PLAYER_RULE_CHANGE_H
#define VIV_SCENE_PLAYER_RULE_CHANGE_H

#include <vivace/vivace.h>

/* Tells whether the pattern has states that the rule lacks, or that mean something else there. */
bool rule_change_loses_states(const viv_pattern *pattern, viv_rule rule);
/* Gives the cells under the rule and on the grid. If that loses states, the live cells are left. */
viv_status rule_change_apply(viv_pattern **after, const viv_pattern *before, viv_rule rule,
                             viv_grid grid, viv_error *error);

#endif

#include "scene/player/rule_change.h"

#include "base/error.h"
#include "scene/rule_and_grid.h"

bool rule_change_loses_states(const viv_pattern *pattern, viv_rule rule) {
    viv_pattern *tried = NULL;
    bool loses = viv_pattern_has_states(pattern) &&
                 (viv_rule_states(rule) == 2 ||
                  viv_pattern_derive(&tried, pattern, 0, 0, &(viv_header){rule}, NULL) != VIV_OK);
    viv_pattern_free(tried);
    return loses;
}

viv_status rule_change_apply(viv_pattern **after, const viv_pattern *before, viv_rule rule,
                             viv_grid grid, viv_error *error) {
    viv_pattern *ready = NULL;
    viv_header header = *viv_pattern_header(before);
    /* Live cells on a dead background must stay so, which under an alternating rule takes an even
     * generation. */
    if (rule_alternates(rule) && !rule_alternates(header.rule)) {
        header.generation -= header.generation % 2;
    }
    header.rule = rule_change_loses_states(before, rule) ? viv_rule_life() : header.rule;
    VIV_TRY(viv_pattern_derive(&ready, before, 0, 0, &header, error));
    viv_status status = viv_pattern_on_grid(after, ready, rule, grid, error);
    viv_pattern_free(ready);
    return status;
}

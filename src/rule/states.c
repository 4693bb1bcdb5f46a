/* Rules that add states to a two-state rule. They keep its table and family in their extension. */
#include "rule/definition.h"

enum {
    HISTORY_STATES = 7,
    SUPER_STATES = 26
};

static viv_rule with_extras(viv_rule live, int states, viv_marks marks) {
    viv_truth truth = viv_rule_truth(live);
    viv_rule rule = viv_rule_of_truth(viv_rule_family(live), viv_rule_neighbourhood(live), &truth);
    rule.extension.states = (uint16_t)states;
    rule.extension.marks = (uint8_t)marks;
    return rule;
}

viv_rule viv_generations_rule(viv_rule live, int states) {
    return states > 2 ? with_extras(live, states, VIV_NO_MARKS) : live;
}

viv_rule viv_rule_with_marks(viv_rule rule, viv_marks marks) {
    viv_rule live = viv_rule_marks(rule) != VIV_NO_MARKS ? viv_rule_of_live_cells(rule) : rule;
    if (marks == VIV_NO_MARKS || !viv_rule_is_two_state(live)) {
        return live;
    }
    return with_extras(live, marks == VIV_HISTORY ? HISTORY_STATES : SUPER_STATES, marks);
}

viv_rule viv_rule_of_live_cells(viv_rule rule) {
    if (viv_rule_states(rule) == 2 || viv_definition_of(&rule) != NULL) {
        return rule;
    }
    viv_truth truth = viv_rule_truth(rule);
    return rule.extension.family == VIV_FAMILY_LIFE_LIKE
               ? viv_simplest_rule(&truth)
               : viv_rule_of_truth((viv_family)rule.extension.family, viv_rule_neighbourhood(rule),
                                   &truth);
}

bool viv_rule_colour(viv_rule rule, int state, uint32_t *colour) {
    const viv_definition *definition = viv_definition_of(&rule);
    if (definition == NULL || state < 0 || state >= viv_rule_states(rule) ||
        definition->colours[state] == 0) {
        return false;
    }
    *colour = definition->colours[state] - VIV_HAS_COLOUR;
    return true;
}

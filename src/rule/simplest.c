/* Finding the simplest family that has a given truth table. */
#include "rule/counts.h"
#include "rule/rule.h"

static bool sees_only(const viv_truth *truth, viv_neighbourhood neighbourhood) {
    unsigned cells = viv_neighbourhood_cells(neighbourhood);
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        if (viv_truth_at(truth, block) != viv_truth_at(truth, block & cells)) {
            return false;
        }
    }
    return true;
}

static bool spell_by_counts(viv_rule map, viv_neighbourhood neighbourhood, viv_rule *rule) {
    viv_counts counts = viv_counts_of_rule(map, neighbourhood);
    *rule = viv_rule_of_counts(&counts);
    viv_truth truths[] = {viv_rule_truth(map), viv_rule_truth(*rule)};
    return viv_truth_equal(&truths[0], &truths[1]);
}

viv_rule viv_simplest_rule(const viv_truth *truth) {
    viv_neighbourhood smallest = sees_only(truth, VIV_VON_NEUMANN) ? VIV_VON_NEUMANN
                                 : sees_only(truth, VIV_HEXAGONAL) ? VIV_HEXAGONAL
                                                                   : VIV_MOORE;
    viv_rule map = viv_rule_of_truth(VIV_FAMILY_MAP, smallest, truth);
    viv_rule square, smaller;
    bool is_isotropic = spell_by_counts(map, VIV_MOORE, &square);
    if (is_isotropic && viv_rule_family(square) == VIV_FAMILY_LIFE_LIKE) {
        return square;
    }
    return spell_by_counts(map, smallest, &smaller) ? smaller : is_isotropic ? square : map;
}

viv_rule viv_rule_from_table(const bool next_states[VIV_RULE_BLOCKS]) {
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        viv_truth_set(&truth, block, next_states[block]);
    }
    return viv_simplest_rule(&truth);
}

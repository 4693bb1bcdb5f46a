#include "rule/rule.h"

#include "base/error.h"
#include "base/number.h"
#include "rule/definition.h"
#include "rule/gate_estimate.h"
#include "rule/grid.h"

#include <string.h>

enum {
    ALL_COUNTS = 0x1ff
};

viv_rule viv_rule_life(void) {
    return (viv_rule){.birth = 1 << 3, .survival = 1 << 2 | 1 << 3};
}

static bool is_extended(const viv_rule *rule) {
    return rule->birth == VIV_EXTENDED;
}

viv_rule viv_rule_of_truth(viv_family family, viv_neighbourhood neighbourhood,
                           const viv_truth *truth) {
    viv_rule rule = {VIV_EXTENDED, 0, {(uint8_t)family, (uint8_t)neighbourhood}};
    memcpy(rule.extension.transitions, truth->words, sizeof truth->words);
    return rule;
}

viv_family viv_rule_family(viv_rule rule) {
    if (!is_extended(&rule)) {
        return VIV_FAMILY_LIFE_LIKE;
    }
    if (rule.extension.marks != VIV_NO_MARKS) {
        return rule.extension.marks == VIV_HISTORY ? VIV_FAMILY_HISTORY : VIV_FAMILY_SUPER;
    }
    return rule.extension.states > 2 && rule.extension.definition == NULL
               ? VIV_FAMILY_GENERATIONS
               : (viv_family)rule.extension.family;
}

int viv_rule_states(viv_rule rule) {
    return is_extended(&rule) && rule.extension.states > 2 ? rule.extension.states : 2;
}

int viv_rule_range(viv_rule rule) {
    return is_extended(&rule) && rule.extension.range > 1 ? rule.extension.range : 1;
}

viv_marks viv_rule_marks(viv_rule rule) {
    return is_extended(&rule) ? (viv_marks)rule.extension.marks : VIV_NO_MARKS;
}

static bool next_state(const viv_rule *rule, unsigned block) {
    if (is_extended(rule)) {
        return (rule->extension.transitions[block / 64] >> block % 64 & 1) != 0;
    }
    unsigned counts = block & VIV_BLOCK_CENTRE ? rule->survival : rule->birth;
    return (counts >> viv_count_bits(block & ~(unsigned)VIV_BLOCK_CENTRE) & 1) != 0;
}

bool viv_rule_next_state(viv_rule rule, unsigned block) {
    return next_state(&rule, block % VIV_BLOCKS);
}

viv_truth viv_rule_truth(viv_rule rule) {
    viv_truth truth = {{0}};
    if (is_extended(&rule)) {
        memcpy(truth.words, rule.extension.transitions, sizeof truth.words);
        return truth;
    }
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        truth.words[block / 64] |= (uint64_t)next_state(&rule, block) << block % 64;
    }
    return truth;
}

viv_neighbourhood viv_rule_neighbourhood(viv_rule rule) {
    return is_extended(&rule) ? (viv_neighbourhood)rule.extension.neighbourhood : VIV_MOORE;
}

bool viv_rule_background(viv_rule rule, uint64_t generation) {
    if (viv_definition_of(&rule) != NULL) {
        return viv_definition_of(&rule)->backgrounds[generation % 2];
    }
    return next_state(&rule, 0) && (next_state(&rule, VIV_FULL_BLOCK) || generation % 2 == 1);
}

static unsigned symmetries_of(viv_rule rule) {
    if (!is_extended(&rule)) {
        return (1U << VIV_SYMMETRY_COUNT) - 1;
    }
    if (viv_definition_of(&rule) != NULL) {
        return viv_definition_of(&rule)->symmetries;
    }
    viv_truth truth = viv_rule_truth(rule);
    return viv_truth_symmetries(&truth);
}

bool viv_rule_has_symmetry(viv_rule rule, viv_symmetry symmetry) {
    return (unsigned)symmetry < VIV_SYMMETRY_COUNT && (symmetries_of(rule) >> symmetry & 1) != 0;
}

bool viv_rule_equal(viv_rule a, viv_rule b) {
    if (!is_extended(&a) || !is_extended(&b)) {
        return a.birth == b.birth && a.survival == b.survival;
    }
    return a.extension.family == b.extension.family && a.extension.states == b.extension.states &&
           a.extension.marks == b.extension.marks &&
           a.extension.definition == b.extension.definition &&
           a.extension.neighbourhood == b.extension.neighbourhood &&
           memcmp(a.extension.transitions, b.extension.transitions,
                  sizeof a.extension.transitions) == 0;
}

viv_status viv_check_rule(viv_rule rule, viv_error *error) {
    bool is_known = is_extended(&rule) && viv_rule_family(rule) != VIV_FAMILY_LIFE_LIKE &&
                    rule.extension.family < VIV_FAMILY_COUNT &&
                    rule.extension.neighbourhood <= VIV_VON_NEUMANN &&
                    rule.extension.states <= VIV_MOST_STATES &&
                    (VIV_TWO_STATE_FAMILIES >> rule.extension.family & 1) ==
                        (rule.extension.definition == NULL);
    if (!is_known && (rule.birth > ALL_COUNTS || rule.survival > ALL_COUNTS)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a cell has at most 8 neighbours");
    }
    if (viv_rule_family(rule) == VIV_FAMILY_GENERATIONS && next_state(&rule, 0)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "a Generations rule with B0 is not supported");
    }
    if (viv_rule_marks(rule) != VIV_NO_MARKS && next_state(&rule, 0) &&
        !next_state(&rule, VIV_FULL_BLOCK)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "a History or Super rule with B0 is supported only if a cell with every "
                        "neighbour alive survives, as with S8");
    }
    return VIV_OK;
}

static viv_truth against_background(viv_rule rule, uint64_t generation) {
    if (!next_state(&rule, 0)) {
        return viv_rule_truth(rule);
    }
    unsigned before = viv_rule_background(rule, generation) ? VIV_FULL_BLOCK : 0;
    bool after = viv_rule_background(rule, generation + 1);
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        viv_truth_set(&truth, block, next_state(&rule, block ^ before) != after);
    }
    return truth;
}

viv_compiled_rule viv_compile_rule(viv_rule rule) {
    viv_compiled_rule compiled = {.family = viv_rule_family(rule),
                                  .states = viv_rule_states(rule),
                                  .range = viv_rule_range(rule),

                                  .truths = {against_background(rule, 0)},
                                  .symmetries = symmetries_of(rule),
                                  .source = rule};
    compiled.truths[1] =
        viv_rule_background(rule, 1) ? against_background(rule, 1) : compiled.truths[0];
    compiled.alternates = !viv_truth_equal(&compiled.truths[0], &compiled.truths[1]) ||
                          viv_rule_background(rule, 0) != viv_rule_background(rule, 1);
    const viv_truth life = viv_rule_truth(viv_rule_life());
    compiled.is_life = !viv_rule_background(rule, 1) && viv_truth_equal(&compiled.truths[0], &life);
    compiled.gates = compiled.is_life ? VIV_LIFE_GATES : viv_estimate_gates(&compiled.truths[0]);
    return compiled;
}

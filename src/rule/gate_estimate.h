/* Foreseeing a rule's speed without making its circuit. */
#ifndef VIV_RULE_GATE_ESTIMATE_H
#define VIV_RULE_GATE_ESTIMATE_H

#include "rule/truth.h"

enum {
    VIV_LIFE_GATES = 16
};

/* Gives about the two-input gates that step a word. */
int viv_estimate_gates(const viv_truth *truth);

#endif

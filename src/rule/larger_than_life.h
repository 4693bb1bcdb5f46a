/* A Larger than Life rule in full. A viv_rule keeps only its text, from which this is read. */
#ifndef VIV_RULE_LARGER_THAN_LIFE_H
#define VIV_RULE_LARGER_THAN_LIFE_H

#include "rule/rule.h"

enum {
    VIV_LTL_LONGEST_RANGE = 500,
    /* The longest text of a rule has no room for more than these. */
    VIV_LTL_MOST_INTERVALS = 520,
    VIV_LTL_MOST_WEIGHTS = 8001
};

typedef struct viv_ltl_interval {
    int32_t first, last;
} viv_ltl_interval;

typedef struct viv_ltl_counts {
    int count;
    viv_ltl_interval at[VIV_LTL_MOST_INTERVALS];
} viv_ltl_counts;

/* A cell's count is the sum, over its neighbourhood and itself, of each place's weight times that
 * of the state there. */
typedef struct viv_ltl_rule {
    int range, states;
    viv_ltl_counts counts[2]; /* for birth, and for survival */
    int32_t uniform[2];       /* the count where all cells are in state 0, and in state 1 */
    bool backgrounds[2];      /* in even and odd generations */
    char shape;               /* the letter after N, in lower case */
    bool has_state_weights;   /* if not, only state 1 counts */
    uint8_t state_weights[VIV_MOST_STATES];
    int8_t weights[VIV_LTL_MOST_WEIGHTS]; /* the shapes 'w' and '@' have these, row by row */
} viv_ltl_rule;

/* The rule must be of this family. */
void viv_ltl_expand(viv_rule rule, viv_ltl_rule *full);

/* Gives the weight of the place (x, y) from the cell, which must be within the range. */
int viv_ltl_weight(const viv_ltl_rule *rule, int x, int y);
/* Adds up the weights above 0, and those below. */
void viv_ltl_add_up_weights(const viv_ltl_rule *rule, int32_t *positive, int32_t *negative);
/* Gives a bit for each viv_symmetry that the weights have. */
unsigned viv_ltl_symmetries(const viv_ltl_rule *rule);

#endif

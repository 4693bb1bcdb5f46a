/* Checking rules and grids, and compiling a rule into what the engines run. */
#ifndef VIV_RULE_RULE_H
#define VIV_RULE_RULE_H

#include <vivace/rule.h>

#include "rule/truth.h"

/* A family is a way to spell rules. */
typedef enum viv_family {
    VIV_FAMILY_LIFE_LIKE,
    VIV_FAMILY_MAP,
    VIV_FAMILY_LARGER_THAN_LIFE,
    VIV_FAMILY_WOLFRAM,
    VIV_FAMILY_GENERATIONS,
    VIV_FAMILY_HEXAGONAL,
    VIV_FAMILY_VON_NEUMANN,
    VIV_FAMILY_ISOTROPIC,
    VIV_FAMILY_TABLE,
    VIV_FAMILY_HISTORY,
    VIV_FAMILY_SUPER,
    VIV_FAMILY_COUNT
} viv_family;

enum {
    /* These families have two states, and see no further than the 3x3 block. */
    VIV_TWO_STATE_FAMILIES = 1 << VIV_FAMILY_LIFE_LIKE | 1 << VIV_FAMILY_MAP |
                             1 << VIV_FAMILY_WOLFRAM | 1 << VIV_FAMILY_HEXAGONAL |
                             1 << VIV_FAMILY_VON_NEUMANN | 1 << VIV_FAMILY_ISOTROPIC,
    /* A rule with this `birth` is in its `extension`. */
    VIV_EXTENDED = 512
};

/* Engines read this, and never a rule's own fields. They may copy it. */
typedef struct viv_compiled_rule {
    viv_family family;
    int states, range;
    /* From here on, Generations and rules with marks describe the rule of their live cells. */
    bool is_life; /* B3/S23 has hand-made circuits */
    /* These step even and odd generations. They work on the cells that differ from the background,
     * so empty space stays empty. They differ only if the background alternates. */
    viv_truth truths[2];
    bool alternates;
    unsigned symmetries; /* a bit for each viv_symmetry */
    int gates;           /* an estimate, which is the same on every machine */
    viv_rule source;
} viv_compiled_rule;

/* Makes a rule of a two-state family other than the Life-like one. */
viv_rule viv_rule_of_truth(viv_family family, viv_neighbourhood neighbourhood,
                           const viv_truth *truth);
/* Gives the table in the family that spells it most simply. */
viv_rule viv_simplest_rule(const viv_truth *truth);
viv_family viv_rule_family(viv_rule rule);

static inline bool viv_rule_is_two_state(viv_rule rule) {
    return (VIV_TWO_STATE_FAMILIES >> viv_rule_family(rule) & 1) != 0;
}

/* Adds dying states to a two-state rule. */
viv_rule viv_generations_rule(viv_rule live, int states);
/* Gives the two-state rule under Generations or marks. Other rules stay as they are. */
viv_rule viv_rule_of_live_cells(viv_rule rule);
/* Gives the true next states, whatever the background. */
viv_truth viv_rule_truth(viv_rule rule);

viv_status viv_check_rule(viv_rule rule, viv_error *error);
/* The rule must have been checked. */
viv_compiled_rule viv_compile_rule(viv_rule rule);

viv_status viv_check_grid(viv_grid grid, viv_error *error);
/* Fails if cells with this bounding box would be cropped. */
viv_status viv_check_within_grid(viv_rect bounds, viv_grid grid, viv_error *error);
/* Reads what follows the colon in a rule. */
viv_status viv_grid_parse_suffix(const char *suffix, viv_grid *grid, viv_error *error);

enum {
    VIV_GRID_TEXT_SIZE = 64
};

/* These give words for messages, such as "a torus" and "a 100x80 torus". The first gives NULL for
 * a value that is out of range. */
const char *viv_grid_kind_name(viv_grid_kind kind);
const char *viv_grid_describe(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]);

#endif

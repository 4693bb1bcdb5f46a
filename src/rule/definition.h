/* A definition is the part of a rule that has no fixed size, such as weights or a rule tree.
 *
 * A rule is a plain value that anyone may copy and keep. So each different definition is stored
 * once, never changes, and lasts as long as the process. */
#ifndef VIV_RULE_DEFINITION_H
#define VIV_RULE_DEFINITION_H

#include "rule/rule.h"

/* Its family's own data follows it in memory, and holds no pointers. */
typedef struct viv_definition {
    size_t bytes;        /* of this and all that follows; padding must be zero */
    unsigned symmetries; /* as in viv_compiled_rule */
    /* As viv_rule_background gives it, for even and odd generations. */
    bool backgrounds[2];
    char text[VIV_RULE_TEXT_SIZE - VIV_GRID_TEXT_SIZE]; /* the canonical spelling, or the name */
    /* A colour is 0 if the rule gives none, and else VIV_HAS_COLOUR plus 0xRRGGBB. */
    uint32_t colours[VIV_MOST_STATES];
} viv_definition;

enum {
    VIV_HAS_COLOUR = 1 << 24
};

typedef struct viv_rule_outline {
    viv_family family; /* VIV_FAMILY_LARGER_THAN_LIFE or VIV_FAMILY_TABLE */
    viv_neighbourhood neighbourhood;
    int states, range;
} viv_rule_outline;

/* Makes a rule from a copy of the definition. Any thread may call this. */
viv_status viv_rule_of_definition(viv_rule *rule, viv_rule_outline outline,
                                  const viv_definition *definition, viv_error *error);

/* Gives NULL for a rule that has none. */
static inline const viv_definition *viv_definition_of(const viv_rule *rule) {
    return rule->birth == VIV_EXTENDED ? rule->extension.definition : NULL;
}

#endif

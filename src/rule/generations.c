/* Generations rules add a number of states to the counts: 345/2/4, b2/s/c3 or g4b2s345. A rule with
 * two states has no dying ones, so it belongs to another family. */
#include "rule/spellings.h"

#include <ctype.h>
#include <stdio.h>

static bool has_states_first(const char *plain) {
    return plain[0] == 'g' && isdigit((unsigned char)plain[1]);
}

bool viv_read_generations(const viv_spelling *spelling, viv_rule *rule) {
    const char *plain = viv_expand_rule_name(spelling->plain);
    int states = 0;
    const char *rest;
    if (has_states_first(plain)) {
        rest = viv_read_number_of_states(plain + 1, &states);
        rest = rest != NULL && *rest == 'b' ? viv_read_counts(rest, rule) : NULL;
    } else {
        rest = viv_read_counts(plain, rule);
        rest = rest != NULL ? viv_read_last_states(rest, &states) : NULL;
    }
    if (!viv_is_end_of_counts(rest)) {
        return false;
    }
    *rule = viv_generations_rule(*rule, states);
    return true;
}

bool viv_is_generations(const char *plain) {
    const char *slash = strrchr(plain, '/');
    if (strncmp(plain, "map", 3) == 0) {
        return slash != NULL && slash[1] != '\0' && viv_has_only(slash + 1, VIV_DIGITS);
    }
    return viv_has_counts(plain) && (has_states_first(plain) || strchr(plain, '/') != slash);
}

char *viv_write_generations(viv_rule rule, char *text) {
    const size_t room = sizeof "/65535";
    viv_rule live = viv_rule_of_live_cells(rule);
    if (viv_rule_family(live) == VIV_FAMILY_MAP || viv_rule_family(live) == VIV_FAMILY_WOLFRAM) {
        text = viv_write_map(rule, text);
        return text + snprintf(text, room, "/%d", viv_rule_states(rule));
    }
    text = viv_write_counts(live, false, stpcpy(viv_write_counts(live, true, text), "/"));
    text += snprintf(text, room, "/%d", viv_rule_states(rule));
    return stpcpy(text, viv_neighbourhood_letter(viv_rule_neighbourhood(rule)));
}

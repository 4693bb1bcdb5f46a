/* Generations rules add a number of states to the counts: 345/2/4, b2/s/c3 or g4b2s345. A rule with
 * two states has no dying ones, so it belongs to another family. */
#include "rule/spellings.h"

#include <ctype.h>

bool viv_read_generations(const viv_spelling *spelling, viv_rule *rule) {
    if (strncmp(spelling->plain, "g2b", 3) == 0) {
        return viv_is_end_of_counts(viv_read_counts(spelling->plain + 2, rule));
    }
    const char *rest = viv_read_counts(spelling->plain, rule);
    return rest != NULL && viv_is_end_of_counts(viv_skip_two_states(rest));
}

bool viv_is_generations(const char *plain) {
    const char *slash = strrchr(plain, '/');
    if (strncmp(plain, "map", 3) == 0) {
        return slash != NULL && slash[1] != '\0' && viv_has_only(slash + 1, VIV_DIGITS);
    }
    bool states_first = plain[0] == 'g' && isdigit((unsigned char)plain[1]);
    return viv_has_counts(plain) && (states_first || strchr(plain, '/') != slash);
}

/* A rule with marks is a two-state rule with an ending: LifeHistory or B36/S23Super. */
#include "rule/spellings.h"

#include <strings.h>

static const char *const ENDINGS[] = {[VIV_HISTORY] = "History", [VIV_SUPER] = "Super"};

/* Tells whether the text has something before this ending. */
static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length > strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

static viv_marks marks_of_ending(const char *plain) {
    return ends_with(plain, ENDINGS[VIV_HISTORY]) ? VIV_HISTORY
           : ends_with(plain, ENDINGS[VIV_SUPER]) ? VIV_SUPER
                                                  : VIV_NO_MARKS;
}

bool viv_read_marks(const viv_spelling *spelling, viv_rule *rule) {
    viv_marks marks = marks_of_ending(spelling->plain);
    if (marks == VIV_NO_MARKS) {
        return false;
    }
    viv_spelling live = *spelling;
    live.plain[strlen(live.plain) - strlen(ENDINGS[marks])] = '\0';
    if (strcmp(live.plain, "lifeh") == 0 || strcmp(live.plain, "lifev") == 0) {
        strcpy(live.plain, live.plain[4] == 'h' ? "b3/s23h" : "b3/s23v");
    }
    if (!(viv_read_wolfram(&live, rule) || viv_read_birth_survival(&live, rule) ||
          viv_read_map_before(spelling, ENDINGS[marks], rule))) {
        return false;
    }
    *rule = viv_rule_with_marks(*rule, marks);
    return true;
}

bool viv_is_investigator(const char *plain) {
    return ends_with(plain, "investigator");
}

char *viv_write_marks(viv_rule rule, char *text) {
    viv_rule live = viv_rule_of_live_cells(rule);
    viv_family family = viv_rule_family(live);
    text = viv_rule_equal(live, viv_rule_life()) ? stpcpy(text, "Life")
           : family == VIV_FAMILY_MAP            ? viv_write_map(rule, text)
           : family == VIV_FAMILY_WOLFRAM        ? viv_write_wolfram(live, text)
                                                 : viv_write_birth_survival(live, text);
    return stpcpy(text, ENDINGS[viv_rule_marks(rule)]);
}

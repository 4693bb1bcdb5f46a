/* Writing a rule as Golly writes it. */
#include "rule/grid.h"
#include "rule/spellings.h"

const char *viv_rule_text(viv_rule rule, viv_grid grid, char text[VIV_RULE_TEXT_SIZE]) {
    viv_family family = viv_rule_family(rule);
    viv_rule_writer *write = family == VIV_FAMILY_MAP       ? viv_write_map
                             : family == VIV_FAMILY_WOLFRAM ? viv_write_wolfram
                                                            : viv_write_birth_survival;
    char suffix[VIV_GRID_TEXT_SIZE];
    stpcpy(write(rule, text), viv_grid_suffix(grid, suffix));
    return text;
}

/* Writing a rule as Golly writes it. */
#include "rule/definition.h"
#include "rule/grid.h"
#include "rule/spellings.h"

static char *write_definition(viv_rule rule, char *text) {
    return stpcpy(text, viv_definition_of(&rule)->text);
}

const char *viv_rule_text(viv_rule rule, viv_grid grid, char text[VIV_RULE_TEXT_SIZE]) {
    viv_family family = viv_rule_family(rule);
    viv_rule_writer *write = viv_definition_of(&rule) != NULL       ? write_definition
                             : family == VIV_FAMILY_GENERATIONS     ? viv_write_generations
                             : viv_rule_marks(rule) != VIV_NO_MARKS ? viv_write_marks
                             : family == VIV_FAMILY_MAP             ? viv_write_map
                             : family == VIV_FAMILY_WOLFRAM         ? viv_write_wolfram
                                                                    : viv_write_birth_survival;
    char suffix[VIV_GRID_TEXT_SIZE];
    stpcpy(write(rule, text), viv_grid_suffix(grid, suffix));
    return text;
}

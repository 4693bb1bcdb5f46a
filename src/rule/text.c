/* Writing a rule as Golly writes it. */
#include "rule/definition.h"
#include "rule/grid.h"
#include "rule/spellings.h"

const char *viv_rule_text(viv_rule rule, viv_grid grid, char text[VIV_RULE_TEXT_SIZE]) {
    viv_family family = viv_rule_family(rule);
    viv_rule_writer *write = family == VIV_FAMILY_GENERATIONS       ? viv_write_generations
                             : viv_rule_marks(rule) != VIV_NO_MARKS ? viv_write_marks
                             : family == VIV_FAMILY_MAP             ? viv_write_map
                             : family == VIV_FAMILY_WOLFRAM         ? viv_write_wolfram
                                                                    : viv_write_birth_survival;
    char suffix[VIV_GRID_TEXT_SIZE];
    const viv_definition *definition = viv_definition_of(&rule);
    char *end = definition != NULL ? stpcpy(text, definition->text) : write(rule, text);
    stpcpy(end, viv_grid_suffix(grid, suffix));
    return text;
}

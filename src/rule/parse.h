/* Reading a rule that a pattern file names. */
#ifndef VIV_RULE_PARSE_H
#define VIV_RULE_PARSE_H

#include "rule/table/find.h"

/* This is viv_rule_find, with more places to look for a table. */
viv_status viv_rule_find_in(const char *text, const viv_rule_places *places, viv_rule *rule,
                            viv_grid *grid, viv_error *error);

#endif

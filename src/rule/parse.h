/* Reading a rule that a pattern file names. */
#ifndef VIV_RULE_PARSE_H
#define VIV_RULE_PARSE_H

#include "rule/table/find.h"

/* This is viv_rule_find, with more places to look for a table. */
viv_status viv_rule_find_in(const char *text, const viv_rule_places *places, viv_rule *rule,
                            viv_grid *grid, viv_error *error);

typedef enum viv_spelling_kind {
    VIV_SPELLED_OUT, /* or malformed; a table cannot have this name */
    VIV_COMMON_NAME, /* such as HighLife; only a table within the pattern's file overrules it */
    VIV_TABLE_NAME   /* whether or not there is such a table */
} viv_spelling_kind;

/* Unless the rule is spelled out, this gives its name, without any grid. */
viv_spelling_kind viv_kind_of_spelling(const char *text, char name[VIV_LONGEST_RULE_NAME + 1]);

#endif

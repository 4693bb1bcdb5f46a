/* Finding a rule table by its name. */
#ifndef VIV_RULE_TABLE_FIND_H
#define VIV_RULE_TABLE_FIND_H

#include "rule/table/rule_file.h"

/* These places come first, in this order. Then come Golly's folders and the built-in tables. */
typedef struct viv_rule_places {
    const char *pattern_path;   /* its folder is searched; may be NULL */
    const char *const *folders; /* ends with NULL; may be NULL */
    const viv_rule *in_use; /* comes before all places if it is a table of that name; may be NULL */
} viv_rule_places;

/* Gives the text without its grid, or false if that cannot be a table's name. */
bool viv_table_name_in(const char *text, char name[VIV_LONGEST_RULE_NAME + 1]);
/* `*found` is false for a file that is missing, or has only colours or icons, which Golly passes
 * over too. */
viv_status viv_load_rule_file(const char *path, const char *name, viv_rule *rule, bool *found,
                              viv_error *error);
/* `text` is a rule as the user wrote it, with any grid. If no place has it, `*found` is false,
 * which is no error. */
viv_status viv_find_rule_table(const char *text, const viv_rule_places *places, viv_rule *rule,
                               bool *found, viv_error *error);
/* Says where the table was looked for, and what to do. */
viv_status viv_refuse_missing_table(const char *text, const viv_rule_places *places,
                                    viv_error *error);

#endif

/* Making a rule from the text of a .rule file, as Golly's Help describes it under "File Formats".
 */
#ifndef VIV_RULE_TABLE_RULE_FILE_H
#define VIV_RULE_TABLE_RULE_FILE_H

#include "rule/table/lines.h"
#include "rule/table/tree.h"

enum {
    VIV_LONGEST_RULE_NAME = 250, /* with ".rule" it fits in a file's name */
    VIV_LARGEST_RULE_FILE = 1 << 26
};

typedef struct viv_rule_file {
    const char *name; /* of the rule */
    viv_span text;
    uint64_t lines_before; /* in a pattern file that holds the rule */
    bool is_built_in;
} viv_rule_file;

/* A message starts with the line at fault, if there is one, and leaves out the file's name. A
 * file with no @TABLE or @TREE is no error, but `*has_rule` is then false. */
viv_status viv_rule_of_file(const viv_rule_file *file, viv_rule *rule, bool *has_rule,
                            viv_error *error);

#endif

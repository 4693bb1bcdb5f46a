/* The two sections that can define a rule. Each reader starts after the section's own line, fills
 * an empty builder, and on failure leaves `lines` at the line to blame. */
#ifndef VIV_RULE_TABLE_SECTIONS_H
#define VIV_RULE_TABLE_SECTIONS_H

#include "rule/table/builder.h"
#include "rule/table/lines.h"

viv_status viv_read_table_section(viv_rule_lines *lines, viv_rule_tree_builder *builder,
                                  viv_error *error);
viv_status viv_read_tree_section(viv_rule_lines *lines, viv_rule_tree_builder *builder,
                                 viv_error *error);

#endif

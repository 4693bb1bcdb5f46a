/* The lines and sections of a rule file, whose line ends have been made LF. */
#ifndef VIV_RULE_TABLE_LINES_H
#define VIV_RULE_TABLE_LINES_H

#include "base/error.h"
#include "base/span.h"

typedef struct viv_rule_lines {
    viv_span rest;
    uint64_t number; /* of the line that was last taken */
} viv_rule_lines;

/* Takes the next line that is not blank, without its comment. Gives false at a section's end. */
bool viv_take_rule_line(viv_rule_lines *lines, viv_span *line);
/* Moves past the next line that starts a section, and gives its first word, such as "@TABLE". */
bool viv_take_rule_section(viv_rule_lines *lines, viv_span *name);
/* Takes a number without a sign off the word's front. A huge one reads as UINT32_MAX. */
bool viv_take_rule_number(viv_span *word, uint32_t *number);

#endif

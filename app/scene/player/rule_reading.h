/* Rules that the user types, pastes or opens as a .rule file. */
#ifndef VIV_SCENE_PLAYER_RULE_READING_H
#define VIV_SCENE_PLAYER_RULE_READING_H

#include "base/span.h"

#include <vivace/vivace.h>

/* A table may be the one in use, or lie in the current folder or one of `folders`. */
viv_status rule_find_typed(const char *text, const viv_rule *in_use, const char *const *folders,
                           viv_rule *rule, viv_grid *grid, viv_error *error);

bool rule_is_file_name(const char *path);
viv_status rule_read_file(const char *path, viv_rule *rule, viv_error *error);
/* The rule takes its name from the file's. */
viv_status rule_read_text(viv_span text, const char *file_name, viv_rule *rule, viv_error *error);
/* Tells whether the text starts as a .rule file does, and gives the name that its file would have.
 */
bool rule_is_pasted(viv_span text, char file_name[VIV_RULE_TEXT_SIZE]);

#endif

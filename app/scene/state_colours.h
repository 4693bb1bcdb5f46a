/* The colours and names of a rule's states, for rules that have more than two. */
#ifndef VIV_SCENE_STATE_COLOURS_H
#define VIV_SCENE_STATE_COLOURS_H

#include "scene/theme.h"

#include <vivace/rule.h>

/* The state that History and Super leave wherever a cell has lived. */
enum {
    ENVELOPE_STATE = 2
};

/* Gives the theme with the background and the trail that suit the states' colours. */
theme theme_for_states(theme colours, viv_rule rule);
/* `colours` is the user's theme. */
uint32_t state_colour(const theme *colours, viv_rule rule, int state);
/* Gives a few words on a state above 0, or "". */
const char *state_name(viv_rule rule, int state);

#endif

#include "scene/state_colours.h"

#include "scene/rule_and_grid.h"

#include <math.h>

/* These are the colours that Golly and LifeViewer have made familiar. Super's state 24 is black
 * there, which would not show on a dark theme. */
static const uint32_t HISTORY[] = {0, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060};
static const uint32_t SUPER[] = {
    0,        0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x303030, 0xff007f};
/* On a light theme the envelope is paler by the first share, and the rest darker by the second. */
static const double PALER = 0.82, DARKER = 0.35;
/* State 2 lies this far along the ramp, so that state 1 stands out among any number of states. */
static const double FIRST_DYING_PLACE = 0.15;
static const double GOLDEN_TURN = 0.381966;

static bool has_own_colours(viv_rule rule) {
    uint32_t colour = 0;
    for (int state = 1; state < viv_rule_states(rule); state++) {
        if (viv_rule_colour(rule, state, &colour)) {
            return true;
        }
    }
    return false;
}

theme theme_for_states(theme colours, viv_rule rule) {
    /* A rule's colours are made for a dark background, unless it names its own. */
    if (!viv_rule_colour(rule, 0, &colours.background) && theme_is_light(&colours) &&
        has_own_colours(rule)) {
        colours.background = theme_builtin(0).background;
    }
    /* A trail could be taken for a state. */
    if (viv_rule_marks(rule) != VIV_NO_MARKS || rule_is_table(rule)) {
        colours.trail = 0;
    }
    return colours;
}

static uint32_t mark_colour(const theme *colours, viv_marks marks, int state) {
    uint32_t colour = (marks == VIV_HISTORY ? HISTORY : SUPER)[state];
    if (!theme_is_light(colours)) {
        return colour;
    }
    return state == ENVELOPE_STATE ? theme_blend(colour, colours->background, PALER)
                                   : theme_blend(colour, 0, DARKER);
}

/* A table's states have no order, so neighbouring numbers get hues that lie far apart. */
static uint32_t distinct_colour(int state) {
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        double angle = 2 * M_PI * (state * GOLDEN_TURN + channel / 3.0);
        colour = colour << 8 | (uint32_t)lround(155 + 100 * cos(angle));
    }
    return colour;
}

/* A dying cell goes through the theme's colours, and fades into its trail. */
static uint32_t dying_colour(const theme *colours, int state, int states) {
    double place = FIRST_DYING_PLACE + (1 - FIRST_DYING_PLACE) * (state - 1) / (states - 1);
    return theme_blend(theme_cell_colour(colours, place), colours->trail_colour,
                       colours->cell_colours > 1 ? place * place * place : place);
}

uint32_t state_colour(const theme *colours, viv_rule rule, int state) {
    uint32_t colour = 0;
    if (state == 0) {
        return theme_for_states(*colours, rule).background;
    }
    if (viv_rule_colour(rule, state, &colour)) {
        return colour;
    }
    if (viv_rule_marks(rule) != VIV_NO_MARKS) {
        return mark_colour(colours, viv_rule_marks(rule), state);
    }
    if (rule_is_table(rule)) {
        return distinct_colour(state);
    }
    return state == 1 ? colours->cells[0] : dying_colour(colours, state, viv_rule_states(rule));
}

const char *state_name(viv_rule rule, int state) {
    static const char *const marks[] = {
        "", "live", "envelope", "marked live", "marked dead", "start live", "boundary"};
    if (viv_rule_marks(rule) == VIV_NO_MARKS) {
        return rule_is_table(rule) ? "" : state == 1 ? "live" : "dying";
    }
    return (size_t)state < sizeof marks / sizeof *marks ? marks[state]
           : state % 2 == 1                             ? "live"
                                                        : "dead";
}

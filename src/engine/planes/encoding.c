#include "engine/planes/encoding.h"

enum {
    ACTIVE = 1 << VIV_ACTIVE_PLANE,
    OCCUPIED = 1 << VIV_OCCUPIED_PLANE,
    MARKED = 1 << VIV_MARKED_PLANE,
    START = 1 << VIV_START_PLANE,
    BOUNDARY = 1 << VIV_BOUNDARY_PLANE,
    /* A plane's loads and stores take about as long as so many gates. */
    GATES_A_PLANE = 6
};

static const uint8_t HISTORY_CODES[] = {0,
                                        OCCUPIED | ACTIVE,
                                        OCCUPIED,
                                        OCCUPIED | MARKED | ACTIVE,
                                        OCCUPIED | MARKED,
                                        OCCUPIED | MARKED | START | ACTIVE,
                                        OCCUPIED | BOUNDARY};
static const uint8_t HISTORY_WEIGHTS[VIV_HISTORY_PLANES] = {(uint8_t)-1, 2, 2, 2, 4};

viv_encoding viv_encoding_of(const viv_compiled_rule *rule) {
    if (rule->family == VIV_FAMILY_HISTORY) {
        return (viv_encoding){.states = rule->states,
                              .planes = VIV_HISTORY_PLANES,
                              .live = VIV_ACTIVE_PLANE,
                              .occupied = VIV_OCCUPIED_PLANE,
                              .stepped = ACTIVE | OCCUPIED,
                              .is_history = true,
                              .neighbourhood = viv_rule_neighbourhood(rule->source)};
    }
    if (rule->states == 2) {
        return (viv_encoding){.states = 2, .planes = 1, .stepped = ACTIVE};
    }
    const unsigned dying_states = (unsigned)rule->states - 2;
    int counters = 0;
    while (1U << counters < dying_states) {
        counters++;
    }
    const int planes = VIV_FIRST_COUNTER_PLANE + counters;
    return (viv_encoding){.states = rule->states,
                          .planes = planes,
                          .live = VIV_OCCUPIED_PLANE,
                          .occupied = VIV_OCCUPIED_PLANE,
                          .stepped = (1U << planes) - 1,
                          .first_count = (1U << counters) - dying_states};
}

unsigned viv_encode_state(const viv_encoding *encoding, unsigned state) {
    if (encoding->is_history) {
        return HISTORY_CODES[state];
    }
    if (state < 2) {
        return state * (ACTIVE | 1U << encoding->occupied);
    }
    return OCCUPIED | (encoding->first_count + state - 2) << VIV_FIRST_COUNTER_PLANE;
}

uint8_t viv_plane_weight(const viv_encoding *encoding, int plane) {
    if (encoding->is_history) {
        return HISTORY_WEIGHTS[plane];
    }
    const unsigned occupied = encoding->planes > 1 ? 2 - encoding->first_count : 0;
    return (uint8_t)(plane == VIV_ACTIVE_PLANE     ? 1 - occupied
                     : plane == VIV_OCCUPIED_PLANE ? occupied
                                                   : 1U << (plane - VIV_FIRST_COUNTER_PLANE));
}

int viv_gates_of_all_planes(const viv_compiled_rule *rule) {
    const viv_encoding encoding = viv_encoding_of(rule);
    return rule->gates + GATES_A_PLANE * (viv_count_stepped(&encoding) - 1);
}

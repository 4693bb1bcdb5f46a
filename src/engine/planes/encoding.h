/* How the dense and sparse engines keep Generations and History in bit planes.
 *
 *     plane      Generations                     History
 *     0          state 1                         states 1, 3 and 5
 *     1          all states but 0                all states but 0
 *     2          from here on, a counter         states 3, 4 and 5
 *     3                                          state 5
 *     4                                          state 6
 *
 * Neighbours count only plane 0, so the two-state rule's circuit steps it. A dying cell's counter
 * goes up by one in each generation, and the cell is gone when that overflows. So three states need
 * no counter, and 256 need eight planes of it. A two-state rule has only plane 0. */
#ifndef VIV_ENGINE_PLANES_ENCODING_H
#define VIV_ENGINE_PLANES_ENCODING_H

#include "engine/planes/numbers.h"
#include "rule/rule.h"

enum {
    VIV_PLANE_FAMILIES =
        VIV_TWO_STATE_FAMILIES | 1 << VIV_FAMILY_GENERATIONS | 1 << VIV_FAMILY_HISTORY
};

typedef struct viv_encoding {
    int states, planes;
    /* These planes have the live cells, and all cells that are not in state 0. */
    int live, occupied;
    /* This has a bit for each plane that steps can fill. Only edits fill the others. */
    unsigned stepped;
    unsigned first_count; /* the counter of state 2 */
    bool is_history;
    viv_neighbourhood neighbourhood;
} viv_encoding;

viv_encoding viv_encoding_of(const viv_compiled_rule *rule);
/* Gives a bit for each plane that has the state. */
unsigned viv_encode_state(const viv_encoding *encoding, unsigned state);
/* A cell's state is the sum of the weights of its planes, modulo 256. */
uint8_t viv_plane_weight(const viv_encoding *encoding, int plane);
/* Gives the rule's `gates` with those of the other planes. */
int viv_gates_of_all_planes(const viv_compiled_rule *rule);

static inline int viv_count_stepped(const viv_encoding *encoding) {
    return __builtin_popcount(encoding->stepped);
}

static inline bool viv_has_plane(unsigned planes, int plane) {
    return (planes >> plane & 1) != 0;
}

#endif

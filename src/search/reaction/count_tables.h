/* A choice of cells by their state and their count of neighbours, as tables that a raster looks up.
 * A search makes many of these and uses each briefly, so they are not compiled as rules are. */
#ifndef VIV_SEARCH_REACTION_COUNT_TABLES_H
#define VIV_SEARCH_REACTION_COUNT_TABLES_H

#include <vivace/rule.h>

/* A count is that of a cell's 3x3 block, itself included. Counts 8 and 9 look like 0 and 1 in the
 * first table; a live cell never counts 0, so only two cases can need correcting. */
typedef struct viv_count_tables {
    int base;       /* the next state for counts 0 to 3, at bit 4 cell + count */
    int from_four;  /* at the same bit, whether it differs for count + 4 */
    int from_eight; /* whether it differs for a dead cell's 8 (bit 0) and for 9 (bit 1) */
} viv_count_tables;

static inline viv_count_tables viv_count_tables_of(viv_rule rule) {
    int dead = rule.birth;
    int alive = rule.survival << 1 | (rule.survival >> 7 & 1);
    int base = (dead & 15) | (alive & 15) << 4;
    viv_count_tables tables = {base, base ^ ((dead >> 4 & 15) | (alive & 0xf0)),
                               (dead >> 8 & 1) | ((alive ^ alive >> 8) & 2)};
    return tables;
}

#endif

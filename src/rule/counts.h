/* Most rules say which counts of live neighbours give a birth, and which a survival. An isotropic
 * rule divides a count into arrangements, which letters name. Neighbours that differ only by a turn
 * or a flip are in the same arrangement. */
#ifndef VIV_RULE_COUNTS_H
#define VIV_RULE_COUNTS_H

#include <vivace/rule.h>

enum {
    VIV_MOST_NEIGHBOURS = 8,
    VIV_MOST_ARRANGEMENTS = 13
};

typedef struct viv_counts {
    viv_neighbourhood neighbourhood;
    /* By a cell's state and its count of neighbours, a bit for each arrangement that makes it live.
     */
    uint16_t arrangements[2][VIV_MOST_NEIGHBOURS + 1];
} viv_counts;

int viv_count_neighbours(viv_neighbourhood neighbourhood);
/* Gives the cells of a block that a rule can see, with the centre. */
unsigned viv_neighbourhood_cells(viv_neighbourhood neighbourhood);

/* Gives the letters of a count's arrangements, in the order of their bits. A count that is not
 * divided has one arrangement and no letter. */
const char *viv_arrangement_letters(viv_neighbourhood neighbourhood, int count);
uint16_t viv_all_arrangements(viv_neighbourhood neighbourhood, int count);

/* The rule is Life-like if it can be. */
viv_rule viv_rule_of_counts(const viv_counts *counts);
/* Looks at one block of each arrangement, so it is exact only for a rule that counts can spell. */
viv_counts viv_counts_of_rule(viv_rule rule, viv_neighbourhood neighbourhood);

#endif

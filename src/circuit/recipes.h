/* A recipe is one way to start a circuit. Which is best depends on the table, so several are tried.
 */
#ifndef VIV_CIRCUIT_RECIPES_H
#define VIV_CIRCUIT_RECIPES_H

#include "circuit/network.h"

enum {
    VIV_MOST_RECIPES = 4
};

typedef struct viv_recipe {
    /* The wires that the decision diagram branches on. */
    enum {
        VIV_FROM_COUNTS,
        VIV_FROM_CELLS,
        VIV_FROM_SIX_CELLS,
        VIV_FROM_ALL_GIVEN,
        VIV_FROM_SQUARE,
        VIV_FROM_HEXAGON,
        VIV_FROM_MIRRORED_HEXAGON
    } wires;
    /* What it does with the nearest Life-like rule. */
    enum {
        VIV_IGNORE_LIFE_LIKE,
        VIV_BRANCH_ON_LIFE_LIKE,
        VIV_XOR_WITH_LIFE_LIKE
    } life_like;
} viv_recipe;

/* What is worked out once for a table. */
typedef struct viv_recipes {
    viv_rows function;
    viv_rows nearest_life_like;
    viv_rows distinct; /* one row of each set that the table's symmetries make alike */
    uint32_t useful;   /* a bit for each given wire that is worth a quick search's time */
    int count;
    viv_recipe list[VIV_MOST_RECIPES];
} viv_recipes;

viv_recipes viv_recipes_for(const viv_truth *truth);
/* Makes a circuit, differently each time. */
void viv_follow_recipe(viv_network *network, const viv_recipes *recipes, int index,
                       viv_circuit *circuit);

#endif

/* Finding the constellations among a soup's objects, by the rule in docs/census.md. */
#ifndef VIV_SEARCH_CENSUS_CONSTELLATION_H
#define VIV_SEARCH_CENSUS_CONSTELLATION_H

#include "search/settle/settle.h"

/* A change to these needs a new VIV_CENSUS_NUMBERING. */
enum {
    VIV_MOST_MEMBERS = 4,
    VIV_NEIGHBOUR_DISTANCE = 3,
    VIV_ALIKE_DISTANCE = 4,
    VIV_MOST_CELLS_OF_UNLIKE_PAIR = 10
};

typedef struct viv_constellation {
    const viv_object *members[VIV_MOST_MEMBERS];
    size_t count;
} viv_constellation;

typedef viv_status viv_constellation_visitor(void *context, const viv_constellation *found,
                                             viv_error *error);

viv_status viv_each_constellation(const viv_remains *remains, viv_constellation_visitor *visit,
                                  void *context, viv_error *error);
/* Gives the apgcode of all its objects together. Release `*code` with free(). */
viv_status viv_constellation_code(const viv_constellation *found, viv_rule rule, char **code,
                                  viv_error *error);

#endif

/* Running small patterns on the plane until they settle, many thousand times a second.
 *
 * It finds the objects that viv_analyse would. A result depends only on the cells and the limit:
 * not on the machine, nor on what the settler ran before. See docs/internals/searches.md. */
#ifndef VIV_SEARCH_SETTLE_SETTLE_H
#define VIV_SEARCH_SETTLE_SETTLE_H

#include <vivace/analysis.h>
#include <vivace/search.h>

#include "pattern/cells.h"

/* A form is an object in one phase and orientation. It lives as long as the settler.
 */
typedef struct viv_form {
    char *apgcode;
    viv_motion motion;
    viv_cells cells;  /* their bounding box starts at (0, 0) */
    viv_rect reach;   /* the bounding box of all its phases */
    size_t footprint; /* how many cells live in any phase */
    size_t number;    /* from 0, in the order that this settler met them */
} viv_form;

typedef struct viv_object {
    const viv_form *form;
    viv_rect box;
} viv_object;

typedef struct viv_remains {
    bool settled;    /* if not, there are no objects */
    bool grows;      /* it was given up before the limit, as it has a linear trend */
    bool has_spread; /* it was given up, as it crossed the fence */
    bool explodes;   /* it was given up, as its chaos kept spreading; never under B3/S23 */
    /* The objects are in their boxes at this generation, which is some while after they settled. */
    uint64_t generation;
    /* It had settled by this generation. viv_analyse gives the exact one, which is seldom over 300
     * earlier, or over 16 earlier if nothing is left. */
    uint64_t lifespan;
    uint64_t population;       /* of the objects, at `generation` */
    const viv_object *objects; /* good until the settler's next run */
    size_t count;
} viv_remains;

typedef struct viv_settler viv_settler;

/* Takes the options' `cpu` and `limits`. Use a settler from one thread at a time. */
viv_status viv_settler_new(viv_settler **settler, const viv_worker_options *options,
                           viv_error *error);
/* The same for any isotropic rule of two states without B0, instead of B3/S23. It refuses other
 * rules with VIV_ERR_UNSUPPORTED, and says why. */
viv_status viv_settler_for_rule(viv_settler **settler, viv_rule rule,
                                const viv_worker_options *options, viv_error *error);
void viv_settler_free(viv_settler *settler);

/* Gives up after `generations`, which is not 0, or after some seconds' counted work. A proof needs
 * the ships to be clear of the ash, so allow a thousand more than the lifespans that matter. Cells
 * that span over 960, or spread that far other than as ships, take milliseconds instead of
 * microseconds. */
viv_status viv_settle(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                      viv_remains *remains, viv_error *error);
/* The same for B3/S23, but this also gives up on seeing a reaction outside the fence that is larger
 * than a small spaceship. Most messes then take a fraction of the time. The fence may be NULL. */
viv_status viv_settle_within(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                             const viv_rect *fence, viv_remains *remains, viv_error *error);

/* Soups of any shape, which are settled several at a time, as that is faster. Any status but VIV_OK
 * from one of the functions ends the batch. */
typedef struct viv_soup_batch {
    uint64_t count;
    uint64_t generations; /* as for viv_settle */
    /* Bit s is set if every soup is unchanged by viv_symmetry s, about the centre of its own
     * bounding box. The bits must form a group, but 0 will do for none. */
    unsigned symmetries;
    /* Is called for soups 0, 1, 2 and so on. The words need to last only until the next call of
     * either function. */
    viv_status (*make)(void *context, uint64_t index, viv_bitmap *cells, viv_error *error);
    /* Is called once for each soup, in no particular order. The arguments last until it returns. */
    viv_status (*take)(void *context, uint64_t index, const viv_bitmap *cells,
                       const viv_remains *remains, viv_error *error);
    void *context;
} viv_soup_batch;

viv_status viv_settle_soups(viv_settler *settler, const viv_soup_batch *batch, viv_error *error);

#endif

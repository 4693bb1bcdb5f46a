/* The objects that go into conduits and come out of them, and the names that conduits get. */
#ifndef VIV_SEARCH_CONDUITS_SIGNALS_H
#define VIV_SEARCH_CONDUITS_SIGNALS_H

#include <vivace/analysis.h>
#include <vivace/conduits.h>

#include "search/conduits/shapes.h"

/* A shape's `pattern` is the number of its object. */
enum {
    VIV_SIGNAL_GLIDER,
    VIV_SIGNAL_HERSCHEL = 4, /* the first that is no spaceship */
    VIV_SIGNAL_ITSELF = 16,  /* an active pattern that is none of the others */
    VIV_SIGNAL_COUNT,
    VIV_GROWN_AGE = 24
};

/* A Herschel some time after it has made its first natural glider. */
typedef struct viv_grown_herschel {
    viv_cells cells;
    viv_stencil stencil;
} viv_grown_herschel;

typedef struct viv_signals {
    viv_grown_herschel grown[VIV_SYMMETRY_COUNT][2]; /* with that glider, and then without */
    viv_cells usual[VIV_SIGNAL_COUNT];
    viv_shapes ships, active;
    size_t named_count; /* of the active shapes; the rest are those of VIV_SIGNAL_ITSELF */
    viv_sighting input; /* the active pattern */
} viv_signals;

/* Start with zeros, and free them even if this fails. */
viv_status viv_signals_fill(viv_signals *signals, const viv_limits *limits, viv_error *error);
void viv_signals_free(viv_signals *signals);
/* Sets `input`. The cells must not be empty. */
viv_status viv_signals_set_input(viv_signals *signals, const viv_cells *active, viv_error *error);

static inline bool viv_is_ship(const viv_shape *shape) {
    return shape->pattern < VIV_SIGNAL_HERSCHEL;
}

/* Whether conduits are built to carry it, which is not so for a honey farm, say. */
bool viv_is_carried(const viv_shape *shape);

/* Gives the generation in which what was seen had its usual form, and the map of that form. */
static inline int viv_birth_of(const viv_sighting *seen) {
    return seen->generation - seen->shape->age;
}

static inline viv_isometry viv_map_of(const viv_sighting *seen) {
    return (viv_isometry){seen->shape->map.symmetry,
                          viv_point_add(seen->shape->map.shift, seen->head)};
}

/* `motion` is zero unless it is a spaceship. */
viv_conduit_output viv_output_of(const viv_signals *signals, const viv_sighting *seen,
                                 viv_motion motion);
/* Lists the output's usual form, in its place. `active` is the pattern that went in. */
viv_status viv_output_cells_at_birth(viv_cells *cells, const viv_conduit_output *output,
                                     const viv_cells *active, const viv_limits *limits,
                                     viv_error *error);
void viv_name_conduit(char name[VIV_CONDUIT_NAME_SIZE], const viv_sighting *input,
                      const viv_sighting *output);

#endif

/* On the plane, `auto` keeps its cells in another engine, and moves them as judge.h says. Its files
 * share this state. */
#ifndef VIV_ENGINE_AUTO_AUTO_H
#define VIV_ENGINE_AUTO_AUTO_H

#include "base/number.h"
#include "engine/auto/judge.h"
#include "engine/universe.h"
#include "pattern/states.h"

/* A stint carries out a verdict to run an engine. The judge hears of it only once it has ended, so
 * deadlines change nothing. */
typedef struct viv_stint {
    viv_action action;
    viv_universe *inner; /* NULL if none is under way */
    uint64_t first_generation, last_generation;
    uint64_t first_work, last_work;
} viv_stint;

/* The inner universes count generations from the start of the run. */
typedef struct viv_auto {
    viv_engine_setup setup;
    viv_judge judge;
    viv_stint stint;
    viv_universe *lead; /* NULL while `pattern` has the cells */
    viv_pattern *pattern;
    viv_universe *rival; /* may be NULL */
    viv_rect area;       /* the cells' bounds when last known, with what was drawn since */
} viv_auto;

static inline bool viv_is_no_room(viv_status status) {
    return status == VIV_ERR_MEMORY || status == VIV_ERR_LIMIT;
}

static inline viv_outline viv_outline_of(viv_count population, viv_rect bounds) {
    return (viv_outline){viv_count_as_double(population), bounds};
}

static inline double viv_tiled_area(const viv_pattern *cells) {
    return viv_most_tiles_in_a_plane(cells) * VIV_TILE_SIDE * VIV_TILE_SIDE;
}

/* Marks stay where the live cells have been, and the dense engine must hold those too. */
static inline void viv_auto_note_bounds(viv_auto *self, viv_rect live) {
    self->area =
        self->setup.rule.family == VIV_FAMILY_HISTORY ? viv_rect_join(self->area, live) : live;
}

/* These are in moves.c. A stint must end before its engine is edited or freed. */
void viv_auto_end_stint(viv_auto *self);
/* Frees all cells, and takes over the new ones. */
void viv_auto_replace_cells(viv_auto *self, viv_universe *lead, viv_pattern *pattern);
void viv_auto_drop_rival(viv_auto *self);
/* Loads `pattern` into the engine that is wanted, or else into the next that has room. */
viv_status viv_auto_load(viv_auto *self, viv_engine wanted, viv_error *error);
/* Makes sure that there is a lead. */
viv_status viv_auto_need_lead(viv_auto *self, viv_error *error);
viv_status viv_auto_move(viv_auto *self, viv_engine wanted, viv_error *error);
/* Copies the lead's cells into another engine, in the memory that can be spared. */
viv_status viv_auto_copy(viv_auto *self, viv_engine engine, viv_universe **copy, viv_error *error);
/* Gives the memory that the lead and the rival hold. */
uint64_t viv_auto_bytes(const viv_auto *self);
/* True while the lead and the rival leave each other room to grow. */
bool viv_auto_has_room_for_two(const viv_auto *self);

/* This is in step.c. */
viv_status viv_auto_step_until(void *engine, uint64_t *generations, double deadline,
                               viv_error *error);

#endif

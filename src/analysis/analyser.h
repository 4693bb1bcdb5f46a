/* What all the stages of one analysis share: its limits, and the work that it has done. */
#ifndef VIV_ANALYSIS_ANALYSER_H
#define VIV_ANALYSIS_ANALYSER_H

#include <vivace/algebra.h>

#include "analysis/motion.h"
#include "base/number.h"
#include "base/table.h"
#include "pattern/local.h"

/* Work is counted, not timed, so that a verdict does not depend on the machine. Its unit is about a
 * nanosecond of one core. */
enum {
    VIV_WORK_OF_A_GENERATION = 60, /* besides that of its cells */
    VIV_WORK_OF_A_TILE = 50,       /* for 64x64 cells of which some live, in one generation */
    VIV_WORK_OF_TWO_SWEEPS = 80,   /* for finding out whether they come close */
    VIV_WORK_OF_A_LISTED_CELL = 20 /* for each pass over a list */
};

typedef struct viv_analyser {
    viv_analysis_setup setup;
    viv_header header;           /* for runs on the side: the rule, and the generation of time 0 */
    viv_universe_options engine; /* likewise */
    viv_account account;
    viv_table cycles; /* see cycle.h */
    double work;
    double work_a_cell; /* in one generation; it is more where the cells lie far apart */
    /* Lists of cells can be stepped only under a two-state rule of range 1. Under any other there
     * are no objects, and nothing is proved but that the whole pattern comes back. */
    bool has_objects;
    double rule_cost;    /* of stepping a cell, where a two-state rule's is 1 */
    bool lists_emitters; /* which takes far longer than proving that a pattern grows */
} viv_analyser;

/* The analyser must stay where it is until it is freed. Time 0 has the parity of `generation`. */
void viv_analyser_start(viv_analyser *analyser, viv_rule rule, uint64_t generation,
                        const viv_universe_options *engine);

static inline void viv_free_local_universe(viv_universe **universe) {
    viv_universe_free(*universe);
}

/* Declares a null pointer, whose object is freed on leaving its scope. */
#define VIV_LOCAL_UNIVERSE(name)                                                                   \
    __attribute__((cleanup(viv_free_local_universe))) viv_universe *name = NULL

static inline uint64_t viv_generation_of(const viv_pattern *pattern) {
    return viv_pattern_header(pattern)->generation;
}

static inline double viv_population_of(const viv_pattern *pattern) {
    return viv_count_as_double(viv_pattern_population(pattern));
}

/* Frees the pattern in `*place`, and puts another reference to `pattern` there. */
viv_status viv_keep_pattern(viv_pattern **place, const viv_pattern *pattern, viv_error *error);
/* Frees the pattern in `*place`, and puts a snapshot there. */
viv_status viv_keep_snapshot(viv_pattern **place, viv_universe *universe, viv_error *error);

/* The cells on the plane, under the analyser's rule, at time 0. */
viv_status viv_analyser_pattern(const viv_analyser *analyser, const viv_cells *cells,
                                viv_pattern **pattern, viv_error *error);
/* A universe for a run on the side, with the pattern's cells on the plane at time 0. */
viv_status viv_analyser_open(const viv_analyser *analyser, const viv_pattern *pattern,
                             viv_engine engine, viv_universe **universe, viv_error *error);
/* Sets `work_a_cell` from the number of tiles that the pattern's cells lie in. */
viv_status viv_analyser_weigh(viv_analyser *analyser, const viv_pattern *pattern, viv_error *error);
static inline uint64_t viv_analyser_time(const viv_analyser *analyser,
                                         const viv_universe *universe) {
    return viv_universe_generation(universe) - analyser->header.generation;
}
/* Steps such a universe to a time, and counts the work as if it kept this population. */
viv_status viv_analyser_step_to(viv_analyser *analyser, viv_universe *universe, uint64_t time,
                                double population, viv_error *error);
/* Lists the pattern's cells. It fails if the memory budget has no room for them, and for the copies
 * and links that a proof makes of them. */
viv_status viv_analyser_list(viv_analyser *analyser, const viv_pattern *pattern, viv_cells *cells,
                             viv_error *error);
viv_status viv_analyser_check_room(const viv_analyser *analyser, double cells, viv_error *error);

/* Moves onto the plane what decides a pattern's future: its states, or under marks its live cells.
 */
viv_status viv_comparable_copy(viv_pattern **copy, const viv_pattern *pattern, viv_point shift,
                               viv_error *error);
/* Whether `second` is `first` moved, and then `shift` says by how much. A pattern that is analysed
 * with its marks has boundary cells, which never move, so it is a copy only in the same place. */
viv_status viv_is_moved_copy(const viv_analyser *analyser, const viv_pattern *first,
                             const viv_pattern *second, bool *is_copy, viv_point *shift,
                             viv_error *error);

#endif

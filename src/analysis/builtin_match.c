/* Finding the name of a pattern among the built-in ones. A lack of memory gives no name. */
#include <vivace/algebra.h>

#include "analysis/analyser.h"
#include "analysis/builtin_table.h"
#include "analysis/groups.h"
#include "analysis/stored_names.h"
#include "base/error.h"
#include "format/apgcode.h"
#include "pattern/marks.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A gun or puffer is known for this many generations after the built-in phase. */
    OLDEST_EMITTER = 3000,
    /* None has more cells by then, so a larger pattern need not be run. */
    LARGEST_EMITTER = 20000,
    /* These bound the built-in reflectors and conduits, with a stream of gliders. */
    LARGEST_DEVICE = 300,
    DEVICE_GENERATIONS = 64
};

static const viv_limits NO_LIMITS = {.memory = UINT64_MAX};

const char *viv_builtin_with_apgcode(const char *apgcode) {
    const viv_builtin_row *row = viv_builtin_row_with_apgcode(apgcode);
    return row != NULL ? row->facts.name : NULL;
}

const char *viv_stored_name_with_apgcode(const char *apgcode) {
    const viv_builtin_row *row = viv_builtin_row_with_apgcode(apgcode);
    return viv_builtin_row_is_stored(row) && strcmp(row->facts.category, "constellation") != 0
               ? row->facts.name
               : NULL;
}

static bool is_life(const viv_pattern *pattern) {
    return viv_rule_equal(viv_pattern_header(pattern)->rule, viv_rule_life());
}

static bool has_population(const viv_pattern *pattern, viv_count population) {
    viv_count own = viv_pattern_population(pattern);
    return own.high == population.high && own.low == population.low;
}

static bool have_same_sides(viv_rect a, viv_rect b) {
    return (a.width == b.width && a.height == b.height) ||
           (a.width == b.height && a.height == b.width);
}

/* Whether `known`, which is on the plane, can be turned and moved onto the pattern. */
static bool is_copy(const viv_pattern *known, const viv_pattern *pattern) {
    viv_rect to = viv_pattern_bounds(pattern);
    bool may_be = have_same_sides(viv_pattern_bounds(known), to);
    bool equal = false;
    for (int symmetry = 0; may_be && !equal && symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        viv_pattern *turned = NULL;
        viv_pattern *moved = NULL;
        if (viv_pattern_transform(&turned, known, (viv_symmetry)symmetry, &NO_LIMITS, NULL) ==
            VIV_OK) {
            viv_rect from = viv_pattern_bounds(turned);
            if (viv_pattern_move(&moved, turned, to.x - from.x, to.y - from.y, NULL) == VIV_OK) {
                viv_pattern_equal(&equal, moved, pattern, &NO_LIMITS, NULL);
            }
        }
        viv_pattern_free(turned);
        viv_pattern_free(moved);
    }
    return equal;
}

/* Looks among the first `count` rows. */
static const char *name_of_cells(const viv_pattern *pattern, size_t count) {
    const char *name = NULL;
    const viv_builtin_row *row = NULL;
    VIV_LOCAL_PATTERN(plain);
    viv_pattern_without_passive_marks(&plain, pattern, &NO_LIMITS, NULL);
    pattern = plain != NULL ? plain : pattern;
    count = is_life(pattern) ? count : 0;
    for (size_t i = 0; name == NULL && i < count && (row = viv_builtin_row_at(i)) != NULL; i++) {
        viv_pattern *known = NULL;
        if (has_population(pattern, (viv_count){.low = row->population}) &&
            viv_builtin_row_pattern(&known, row, NULL) == VIV_OK && is_copy(known, pattern)) {
            name = row->facts.name;
        }
        viv_pattern_free(known);
    }
    return name;
}

const char *viv_builtin_with_cells(const viv_pattern *pattern) {
    return name_of_cells(pattern, SIZE_MAX);
}

const char *viv_stored_name_with_cells(const viv_pattern *pattern) {
    return name_of_cells(pattern, VIV_STORED_NAMES);
}

/* NULL if there is no memory. */
static viv_universe *universe_of(const viv_pattern *pattern) {
    viv_universe *universe = NULL;
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = NO_LIMITS};
    return viv_universe_from_pattern(&universe, pattern, &options, NULL) == VIV_OK ? universe
                                                                                   : NULL;
}

/* Whether the row's pattern evolves into `wanted`, moved or turned. */
static bool becomes(const viv_builtin_row *row, const viv_pattern *wanted) {
    viv_pattern *start = NULL;
    viv_universe *universe =
        viv_builtin_row_pattern(&start, row, NULL) == VIV_OK ? universe_of(start) : NULL;
    viv_pattern_free(start);
    bool found = false;
    viv_measure now;
    while (!found && universe != NULL && viv_universe_generation(universe) < OLDEST_EMITTER &&
           viv_universe_step(universe, 1, VIV_NO_DEADLINE, NULL) == VIV_OK &&
           viv_universe_measure(universe, &now, NULL) == VIV_OK) {
        viv_pattern *cells = NULL;
        found = has_population(wanted, now.population) &&
                viv_universe_snapshot(universe, &cells, NULL) == VIV_OK && is_copy(cells, wanted);
        viv_pattern_free(cells);
    }
    viv_universe_free(universe);
    return found;
}

/* The pattern two periods later, if it gains as many cells in the first as in the second. A
 * synthesis or another predecessor does not, and gives NULL. */
static viv_pattern *after_steady_growth(const viv_pattern *pattern, uint64_t period) {
    viv_universe *universe = universe_of(pattern);
    viv_pattern *later = NULL;
    viv_measure middle;
    if (universe != NULL && viv_universe_step(universe, period, VIV_NO_DEADLINE, NULL) == VIV_OK &&
        viv_universe_measure(universe, &middle, NULL) == VIV_OK &&
        viv_universe_step(universe, period, VIV_NO_DEADLINE, NULL) == VIV_OK &&
        viv_universe_snapshot(universe, &later, NULL) == VIV_OK &&
        viv_pattern_population(pattern).low + viv_pattern_population(later).low !=
            2 * middle.population.low) {
        viv_pattern_free(later);
        later = NULL;
    }
    viv_universe_free(universe);
    return later;
}

/* A gun that was saved without its last glider is no phase of the built-in one, but soon becomes
 * one, so its later cells are tried too. */
static bool is_phase_of(const viv_builtin_row *row, const viv_pattern *pattern) {
    if (becomes(row, pattern)) {
        return true;
    }
    viv_pattern *later = after_steady_growth(pattern, row->period);
    bool found = later != NULL && becomes(row, later);
    viv_pattern_free(later);
    return found;
}

static const char *name_of_emitter(const viv_pattern *pattern, uint64_t period) {
    const viv_builtin_row *row = NULL;
    for (size_t i = 0; (row = viv_builtin_row_at(i)) != NULL; i++) {
        if (row->period == period && row->apgcode[0] == '\0' && is_phase_of(row, pattern)) {
            return row->facts.name;
        }
    }
    return NULL;
}

/* Adds the island to the cells, unless it is a glider, a Herschel, or the six cells by which files
 * mark where a Herschel will come out. */
static viv_status keep_unless_signal(void *kept, const viv_cells *island, viv_error *error) {
    /* As Wechsler text. The first two are the glider's phases. */
    static const char *const signals[] = {"153", "163", "72e", "32e"};
    viv_bitmap cells = {0};
    char *shape = NULL;
    VIV_TRY(viv_cells_to_bitmap(&cells, island, error));
    viv_status status = viv_wechsler_canonical(&cells, &shape, error);
    bool is_signal = false;
    for (size_t i = 0; status == VIV_OK && i < sizeof signals / sizeof *signals; i++) {
        is_signal |= strcmp(shape, signals[i]) == 0;
    }
    free(shape);
    viv_bitmap_free(&cells);
    return status != VIV_OK || is_signal ? status
                                         : viv_cells_add_all(kept, island, (viv_point){0}, error);
}

/* A reflector or conduit is shown with signals on their way, so it is known by the rest. */
static const char *name_of_device(const viv_pattern *pattern) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(kept);
    viv_pattern *rest = NULL;
    if (viv_cells_of_pattern(&cells, pattern, &NO_LIMITS, NULL) != VIV_OK ||
        viv_each_island(&cells, 2, keep_unless_signal, &kept, NULL) != VIV_OK ||
        kept.count == cells.count ||
        viv_pattern_from_cells(&rest, kept.at, kept.count, NULL, &NO_LIMITS, NULL) != VIV_OK) {
        return NULL;
    }
    viv_universe *universe = universe_of(rest);
    viv_analysis analysis = {0};
    viv_analysis_options options = {.generations = DEVICE_GENERATIONS};
    const viv_builtin_row *row = NULL;
    if (universe != NULL && viv_analyse(&analysis, universe, &options, NULL) == VIV_OK &&
        analysis.apgcode != NULL) {
        row = viv_builtin_row_with_apgcode(analysis.apgcode);
    }
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    viv_pattern_free(rest);
    return row != NULL && strncmp(row->behaviour, "takes", 5) == 0 ? row->facts.name : NULL;
}

const char *viv_builtin_with_analysis(const viv_pattern *pattern, const viv_analysis *analysis) {
    VIV_LOCAL_PATTERN(plain);
    viv_pattern_without_passive_marks(&plain, pattern, &NO_LIMITS, NULL);
    pattern = plain != NULL ? plain : pattern;
    viv_count population = viv_pattern_population(pattern);
    if (!is_life(pattern) || population.high != 0 || population.low > LARGEST_EMITTER) {
        return NULL;
    }
    const char *name =
        analysis->apgcode != NULL ? viv_builtin_with_apgcode(analysis->apgcode) : NULL;
    bool on_plane = viv_pattern_header(pattern)->grid.kind == VIV_GRID_PLANE;
    if (name != NULL || (analysis->apgcode != NULL && on_plane)) {
        return name;
    }
    name = viv_builtin_with_cells(pattern);
    if (name == NULL && analysis->emitter_count > 0) {
        return name_of_emitter(pattern, analysis->emitters->motion.period);
    }
    return name == NULL && population.low <= LARGEST_DEVICE ? name_of_device(pattern) : name;
}

const char *viv_builtin_under(viv_rule rule, const char *apgcode) {
    bool is_life = viv_rule_equal(viv_rule_with_marks(rule, VIV_NO_MARKS), viv_rule_life());
    return is_life && apgcode != NULL ? viv_builtin_with_apgcode(apgcode) : NULL;
}

/* Comparing two patterns up to position, orientation and phase. */
#include "algebra/parts.h"
#include "algebra/places.h"
#include "pattern/states.h"
#include "rule/grid.h"

typedef struct comparer {
    const viv_pattern *second;
    viv_compare_options options;
    viv_motion motion; /* the first's, once it is known */
    viv_compare_result result;
    viv_limits limits;
} comparer;

/* Tells whether a move on this grid keeps every pattern's behaviour, wherever it lies. */
static bool is_same_everywhere(viv_grid grid) {
    return grid.kind == VIV_GRID_TORUS || grid.kind == VIV_GRID_SHIFTED_TORUS ||
           grid.kind == VIV_GRID_TUBE;
}

/* The sums of whole multiples of (across, 0) and (x, y). */
typedef struct lattice {
    viv_i128 across, x, y;
} lattice;

/* This is Euclid's algorithm, first on y and then on the x that is left. */
static void add_to_lattice(lattice *sums, viv_i128 x, viv_i128 y) {
    while (y != 0) {
        const lattice before = *sums;
        *sums = (lattice){before.across, x, y};
        x = before.x - before.y / y * x;
        y = before.y % y;
    }
    while (x != 0) {
        const viv_i128 rest = sums->across % x;
        sums->across = x;
        x = rest;
    }
}

/* Tells whether a ship gets this far in whole periods, forwards or backwards, and around the grid
 * any number of times. */
static bool is_on_course(viv_point move, viv_motion motion, viv_grid grid) {
    lattice sums = {0};
    add_to_lattice(&sums, motion.dx, motion.dy);
    if (is_same_everywhere(grid)) {
        const int64_t shift = viv_grid_has_shift(grid) ? grid.shift : 0;
        add_to_lattice(&sums, grid.width, grid.sideways ? -shift : 0);
        add_to_lattice(&sums, grid.sideways ? 0 : -shift, grid.height);
    }
    const viv_i128 times = sums.y != 0 ? move.y / sums.y : 0;
    const viv_i128 rest = move.x - times * sums.x;
    return times * sums.y == move.y && (sums.across != 0 ? rest % sums.across : rest) == 0;
}

static viv_status try_move(comparer *work, const viv_pattern *first, viv_point move,
                           viv_error *error) {
    const viv_grid grid = viv_pattern_header(first)->grid;
    if (!work->options.any_position && !is_on_course(move, work->motion, grid)) {
        return VIV_OK;
    }
    VIV_LOCAL_PATTERN(moved);
    VIV_TRY(viv_pattern_wrap(&moved, first, move.x, move.y, grid, &work->limits, error));
    work->result.move = move;
    return viv_pattern_equal(&work->result.same, moved, work->second, &work->limits, error);
}

/* Tries each move that takes the cells that are not in state 0 onto those of the second. */
static viv_status try_moves_across_edges(comparer *work, const viv_pattern *first,
                                         viv_error *error) {
    const viv_limits *limits = &work->limits;
    const viv_header bare = {viv_rule_life(), viv_pattern_header(first)->grid};
    const viv_point corner = viv_corner_of(viv_pattern_extent(first));
    VIV_LOCAL_PATTERN(own);
    VIV_LOCAL_PATTERN(shape);
    VIV_LOCAL_PATTERN(other);
    VIV_LOCAL_PATTERN(on_grid);
    VIV_LOCAL_PATTERN(places);
    VIV_TRY(viv_pattern_occupied(&own, first, limits, error));
    VIV_TRY(viv_pattern_move(&shape, own, -corner.x, -corner.y, error));
    VIV_TRY(viv_pattern_occupied(&other, work->second, limits, error));
    VIV_TRY(viv_pattern_derive(&on_grid, other, 0, 0, &bare, error));
    VIV_TRY(viv_find_places(&places, on_grid, shape, 0, limits, error));
    while (!work->result.same && viv_has_live_cells(places)) {
        const viv_point place = viv_pattern_first_cell(places);
        VIV_LOCAL_PATTERN(failed);
        VIV_TRY(try_move(work, first, viv_point_subtract(place, corner), error));
        VIV_TRY(viv_pattern_from_cells(&failed, &place, 1, NULL, limits, error));
        VIV_TRY(viv_combine_into(&places, VIV_DIFFERENCE, failed, limits, error));
    }
    return VIV_OK;
}

static viv_status try_positions(comparer *work, const viv_pattern *first, viv_error *error) {
    const viv_grid grid = viv_pattern_header(first)->grid;
    if (!viv_grid_equal(grid, viv_pattern_header(work->second)->grid)) {
        return VIV_OK;
    }
    const viv_rect from = viv_pattern_extent(first);
    const viv_rect to = viv_pattern_extent(work->second);
    const viv_point move = viv_point_subtract(viv_corner_of(to), viv_corner_of(from));
    if (from.width == to.width && from.height == to.height) {
        VIV_TRY(try_move(work, first, move, error));
    }
    const bool moves = work->options.any_position || work->motion.dx != 0 || work->motion.dy != 0;
    return moves && is_same_everywhere(grid) && !work->result.same && !viv_rect_is_empty(from)
               ? try_moves_across_edges(work, first, error)
               : VIV_OK;
}

static viv_status try_orientations(comparer *work, const viv_pattern *first, viv_error *error) {
    const viv_count own = viv_pattern_population(first);
    const viv_count other = viv_pattern_population(work->second);
    if (own.low != other.low || own.high != other.high ||
        viv_has_live_background(first) != viv_has_live_background(work->second)) {
        return VIV_OK;
    }
    const int count = work->options.any_orientation ? VIV_SYMMETRY_COUNT : 1;
    for (int i = 0; i < count && !work->result.same; i++) {
        const viv_symmetry symmetry = (viv_symmetry)i;
        VIV_LOCAL_PATTERN(turned);
        if (viv_header_has_symmetry(viv_pattern_header(first), symmetry)) {
            VIV_TRY(
                viv_map_pattern(&turned, first, (viv_isometry){symmetry}, &work->limits, error));
            work->result.symmetry = symmetry;
            VIV_TRY(try_positions(work, turned, error));
        }
    }
    return VIV_OK;
}

static viv_status try_phases(comparer *work, const viv_pattern *first, viv_error *error) {
    VIV_TRY(viv_find_phases(&work->motion, first, &work->limits, error));
    if (work->motion.period == 0) {
        viv_motion other;
        VIV_TRY(viv_find_phases(&other, work->second, &work->limits, error));
        return other.period != 0
                   ? VIV_OK
                   : VIV_FAIL(error, VIV_ERR_ARGUMENT,
                              "only a still life, oscillator or spaceship has phases, and neither "
                              "pattern was seen to be one");
    }
    VIV_LOCAL_UNIVERSE(universe);
    for (uint64_t phase = 0; phase < work->motion.period && !work->result.same; phase++) {
        VIV_LOCAL_PATTERN(later);
        VIV_TRY(viv_next_phase(&later, &universe, first, phase, &work->limits, error));
        work->result.phase = phase;
        VIV_TRY(try_orientations(work, later, error));
    }
    return VIV_OK;
}

static viv_status copy_of(viv_pattern **copy, const viv_pattern *pattern, bool drops_marks,
                          viv_error *error) {
    viv_header header = *viv_pattern_header(pattern);
    header.rule = drops_marks ? viv_rule_with_marks(header.rule, VIV_NO_MARKS) : header.rule;
    return viv_pattern_derive(copy, pattern, 0, 0, &header, error);
}

viv_status viv_pattern_compare(viv_compare_result *comparison, const viv_pattern *first,
                               const viv_pattern *second, const viv_compare_options *options,
                               const viv_limits *limits, viv_error *error) {
    comparer work = {.options = options != NULL ? *options : (viv_compare_options){0},
                     .limits = viv_limits_resolve(limits)};
    work.options.any_position |= work.options.any_orientation;
    *comparison = (viv_compare_result){0};
    VIV_LOCAL_PATTERN(own);
    VIV_LOCAL_PATTERN(other);
    VIV_TRY(copy_of(&own, first, work.options.any_phase, error));
    VIV_TRY(copy_of(&other, second, work.options.any_phase, error));
    if (!viv_rule_equal(viv_pattern_header(own)->rule, viv_pattern_header(other)->rule)) {
        return VIV_OK;
    }
    work.second = other;
    VIV_TRY(try_orientations(&work, own, error));
    if (!work.result.same && work.options.any_phase) {
        VIV_TRY(try_phases(&work, own, error));
    }
    *comparison = work.result.same ? work.result : *comparison;
    return VIV_OK;
}

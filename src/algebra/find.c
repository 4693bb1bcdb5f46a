/* Finding and replacing the copies of a pattern, in each phase and orientation. */
#include "algebra/parts.h"
#include "algebra/places.h"
#include "algebra/wrap.h"
#include "base/table.h"
#include "pattern/tree.h"

typedef struct finder {
    const viv_pattern *pattern;
    viv_find_options options;
    viv_limits limits;
    viv_table tried; /* from a hash, and a count of collisions, to a shape */
    /* A search has a visitor. */
    viv_copies_visitor *visit;
    void *context;
    /* Replacing fills these, on the plane. They are NULL until there is a copy. */
    viv_pattern *removed, *added;
    viv_count count;
} finder;

/* Remembers the shape, and tells whether it is the first that looks so. */
static viv_status note_shape(bool *is_new, finder *work, const viv_pattern *shape,
                             viv_error *error) {
    uint64_t key[2] = {0};
    VIV_TRY(viv_pattern_hash(&key[0], shape, &work->limits, error));
    *is_new = false;
    for (viv_pattern **known; (known = viv_table_lookup(&work->tried, key, 2)) != NULL; key[1]++) {
        bool equal = false;
        VIV_TRY(viv_pattern_equal(&equal, *known, shape, &work->limits, error));
        if (equal) {
            return VIV_OK;
        }
    }
    VIV_LOCAL_PATTERN(kept);
    VIV_TRY(viv_pattern_move(&kept, shape, 0, 0, error));
    VIV_TRY(viv_table_add(&work->tried, key, 2, &kept, error));
    kept = NULL;
    *is_new = true;
    return VIV_OK;
}

static viv_status try_orientation(finder *work, const viv_pattern *wanted,
                                  const viv_pattern *replacement, viv_copies copies,
                                  viv_error *error) {
    const viv_limits *limits = &work->limits;
    const viv_isometry map =
        viv_isometry_onto(viv_pattern_bounds(wanted), copies.symmetry, (viv_point){0});
    VIV_LOCAL_PATTERN(shape);
    VIV_LOCAL_PATTERN(places);
    bool is_new = false;
    VIV_TRY(viv_map_pattern(&shape, wanted, map, limits, error));
    VIV_TRY(note_shape(&is_new, work, shape, error));
    if (!is_new) {
        return VIV_OK;
    }
    VIV_TRY(viv_find_places(&places, work->pattern, shape, work->options.margin, limits, error));
    if (!viv_has_live_cells(places)) {
        return VIV_OK;
    }
    if (replacement == NULL) {
        copies.places = places;
        return work->visit(work->context, &copies, error);
    }
    VIV_LOCAL_PATTERN(turned);
    work->count = viv_count_add(work->count, viv_pattern_population(places));
    VIV_TRY(viv_map_pattern(&turned, replacement, map, limits, error));
    if (!viv_fits_grid(viv_pattern_extent(turned), viv_pattern_header(work->pattern)->grid)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the replacement is larger than the grid");
    }
    VIV_TRY(viv_add_at_places(&work->removed, shape, places, limits, error));
    return viv_add_at_places(&work->added, turned, places, limits, error);
}

/* Both lie on the plane, under the pattern's rule. The replacement may be NULL. */
static viv_status try_phases(finder *work, const viv_pattern *wanted,
                             const viv_pattern *replacement, viv_error *error) {
    const viv_rule rule = viv_pattern_header(wanted)->rule;
    viv_motion motion = {.period = 1};
    VIV_TRY(work->options.any_phase ? viv_find_phases(&motion, wanted, &work->limits, error)
                                    : VIV_OK);
    if (motion.period == 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "only a still life, oscillator or spaceship has phases, and the pattern to "
                        "look for was not seen to be one");
    }
    VIV_LOCAL_UNIVERSE(wanted_universe);
    VIV_LOCAL_UNIVERSE(replacement_universe);
    for (uint64_t phase = 0; phase < motion.period; phase++) {
        VIV_LOCAL_PATTERN(old);
        VIV_LOCAL_PATTERN(new);
        VIV_TRY(viv_next_phase(&old, &wanted_universe, wanted, phase, &work->limits, error));
        if (replacement != NULL) {
            VIV_TRY(viv_next_phase(&new, &replacement_universe, replacement, phase, &work->limits,
                                   error));
        }
        if (viv_has_live_background(old) != viv_has_live_background(work->pattern)) {
            continue;
        }
        for (int i = 0; i < (work->options.any_orientation ? VIV_SYMMETRY_COUNT : 1); i++) {
            if (viv_rule_has_symmetry(rule, (viv_symmetry)i)) {
                VIV_TRY(
                    try_orientation(work, old, new, (viv_copies){phase, (viv_symmetry)i}, error));
            }
        }
    }
    return VIV_OK;
}

static viv_status search(finder *work, const viv_pattern *wanted, const viv_pattern *replacement,
                         const viv_find_options *options, viv_error *error) {
    const viv_rule rule = viv_pattern_header(work->pattern)->rule;
    work->options = options != NULL ? *options : (viv_find_options){0};
    if (work->options.margin < 0 || work->options.margin > VIV_MAX_MARGIN) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the margin must be from 0 to %d", VIV_MAX_MARGIN);
    }
    if (!viv_has_live_cells(wanted)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the pattern to look for has no live cell");
    }
    VIV_LOCAL_PATTERN(old);
    VIV_LOCAL_PATTERN(new);
    VIV_TRY(viv_on_plane(&old, wanted, viv_rule_with_marks(rule, VIV_NO_MARKS), error));
    VIV_TRY(replacement != NULL ? viv_on_plane(&new, replacement, rule, error) : VIV_OK);
    const bool background = viv_has_live_background(old);
    if ((new != NULL &&viv_has_live_background(new) != background) ||
        (!work->options.any_phase && viv_has_live_background(work->pattern) != background)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "empty space is alive in one pattern's generation and dead in another's; "
                        "advance one by a generation");
    }
    work->tried = viv_table_of(2, sizeof(viv_pattern *), NULL);
    viv_status status = try_phases(work, old, new, error);
    size_t cursor = 0;
    for (viv_pattern **shape; (shape = viv_table_next(&work->tried, &cursor)) != NULL;) {
        viv_pattern_free(*shape);
    }
    viv_table_free(&work->tried);
    return status;
}

viv_status viv_pattern_find(const viv_pattern *pattern, const viv_pattern *wanted,
                            const viv_find_options *options, viv_copies_visitor *visit,
                            void *context, const viv_limits *limits, viv_error *error) {
    finder work = {pattern, .limits = viv_limits_resolve(limits), .visit = visit,
                   .context = context};
    return search(&work, wanted, NULL, options, error);
}

static viv_status exchange(viv_pattern **replaced, const finder *work, viv_error *error) {
    if (work->removed == NULL) {
        return viv_pattern_move(replaced, work->pattern, 0, 0, error);
    }
    const viv_header *header = viv_pattern_header(work->pattern);
    VIV_LOCAL_PATTERN(removed);
    VIV_LOCAL_PATTERN(added);
    VIV_LOCAL_PATTERN(rest);
    VIV_TRY(viv_wrap_near(&removed, work->removed, header, &work->limits, error));
    VIV_TRY(viv_wrap_near(&added, work->added, header, &work->limits, error));
    VIV_TRY(
        viv_pattern_combine(&rest, work->pattern, removed, VIV_DIFFERENCE, &work->limits, error));
    /* A union keeps the first operand's states, and shares its nodes. */
    const bool has_states = viv_rule_states(header->rule) > 2;
    return viv_pattern_combine(replaced, has_states ? added : rest, has_states ? rest : added,
                               VIV_UNION, &work->limits, error);
}

viv_status viv_pattern_replace(viv_pattern **replaced, viv_count *count, const viv_pattern *pattern,
                               const viv_pattern *wanted, const viv_pattern *replacement,
                               const viv_find_options *options, const viv_limits *limits,
                               viv_error *error) {
    finder work = {pattern, .limits = viv_limits_resolve(limits)};
    viv_status status = search(&work, wanted, replacement, options, error);
    status = status == VIV_OK ? exchange(replaced, &work, error) : status;
    viv_pattern_free(work.removed);
    viv_pattern_free(work.added);
    if (count != NULL) {
        *count = work.count;
    }
    return status;
}

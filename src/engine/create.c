/* The public ways to make a universe, which check the arguments and choose an engine. */
#include "base/budget.h"
#include "base/cpu.h"
#include "base/number.h"
#include "engine/universe.h"
#include "pattern/states.h"
#include "pattern/tree.h"

static viv_status resolve_options(const viv_universe_options *given, viv_universe_options *options,
                                  viv_error *error) {
    *options = given != NULL ? *given : (viv_universe_options){0};
    if (viv_engine_name(options->engine) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not an engine", (int)options->engine);
    }
    if (options->threads < 0 || options->threads > VIV_MAX_THREADS) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "there can be 1 to %d threads", VIV_MAX_THREADS);
    }
    if (options->threads == 0) {
        options->threads = (int)viv_min(viv_default_threads(), VIV_MAX_THREADS);
    }
    options->limits = viv_limits_resolve(&options->limits);
    return viv_cpu_resolve(&options->cpu, error);
}

/* The engine runs `rule`, which does to these cells what the header's rule does. */
static viv_status create_under(viv_rule rule, viv_universe **universe, const viv_header *header,
                               viv_first_cells cells, const viv_universe_options *given,
                               viv_error *error) {
    viv_engine_setup setup = {.grid = header->grid, .starts_odd = header->generation % 2 == 1};
    viv_backend backend;
    VIV_TRY(resolve_options(given, &setup.options, error));
    VIV_TRY(viv_check_grid(header->grid, error));
    setup.rule = viv_compile_rule(rule);
    VIV_TRY(viv_backend_choose(&backend, &setup, error));
    return viv_universe_start(universe, backend, header, cells, &setup.options, error);
}

static void replace(viv_universe *universe, viv_universe *fresh) {
    viv_universe old = *universe;
    *universe = *fresh;
    *fresh = old;
    viv_universe_free(fresh);
}

static viv_rule as_history(const viv_header *header) {
    return viv_rule_with_marks(header->rule, VIV_HISTORY);
}

static viv_status admit_states(viv_universe *universe, const viv_states *states, viv_error *error) {
    if (viv_check_states(states, as_history(viv_pattern_header(universe->empty)), NULL) == VIV_OK) {
        return VIV_OK;
    }
    viv_pattern *cells = NULL;
    viv_universe *fresh = NULL;
    VIV_TRY(viv_universe_snapshot(universe, &cells, error));
    const viv_header *header = viv_pattern_header(cells);
    viv_status status = create_under(header->rule, &fresh, header, (viv_first_cells){cells},
                                     &universe->options, error);
    viv_pattern_free(cells);
    VIV_TRY(status);
    replace(universe, fresh);
    return VIV_OK;
}

/* An engine that runs only History is refused at once, rather than at some later edit. */
static bool can_run_as_history(const viv_header *header, const viv_pattern *pattern,
                               const viv_universe_options *options) {
    return viv_rule_marks(header->rule) == VIV_SUPER &&
           viv_engine_supports(options != NULL ? options->engine : VIV_ENGINE_AUTO, header->rule,
                               header->grid.kind) &&
           (pattern == NULL || viv_check_top_state(viv_pattern_top_state(pattern),
                                                   as_history(header), NULL) == VIV_OK);
}

static viv_status create(viv_universe **universe, const viv_header *header, viv_first_cells cells,
                         const viv_universe_options *options, viv_error *error) {
    VIV_TRY(viv_check_rule(header->rule, error));
    bool is_history = can_run_as_history(header, cells.pattern, options);
    VIV_TRY(create_under(is_history ? as_history(header) : header->rule, universe, header, cells,
                         options, error));
    (*universe)->admit_states = is_history ? admit_states : NULL;
    return VIV_OK;
}

viv_status viv_universe_new(viv_universe **universe, viv_rule rule, viv_grid grid,
                            const viv_universe_options *options, viv_error *error) {
    return create(universe, &(viv_header){rule, grid}, (viv_first_cells){0}, options, error);
}

viv_status viv_universe_from_pattern(viv_universe **universe, const viv_pattern *pattern,
                                     const viv_universe_options *options, viv_error *error) {
    viv_first_cells cells = {.pattern = pattern};
    return create(universe, viv_pattern_header(pattern), cells, options, error);
}

viv_status viv_universe_from_soup(viv_universe **universe, const viv_soup *soup, viv_rule rule,
                                  viv_grid grid, const viv_universe_options *options,
                                  viv_error *error) {
    if (!(soup->density >= 0 && soup->density <= 1)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a soup's density must be from 0 to 1");
    }
    VIV_TRY(viv_check_grid((viv_grid){VIV_GRID_BOX, soup->width, soup->height}, error));
    VIV_TRY(viv_check_grid(grid, error));
    VIV_TRY(viv_check_within_grid(viv_soup_area(soup), grid, error));
    viv_first_cells cells = {.soup = soup};
    return create(universe, &(viv_header){rule, grid}, cells, options, error);
}

viv_status viv_universe_load(viv_universe *universe, const viv_pattern *pattern, viv_error *error) {
    viv_universe *fresh = NULL;
    viv_status status = viv_universe_from_pattern(&fresh, pattern, &universe->options, error);
    if (status == VIV_ERR_MEMORY && viv_universe_drop_caches(universe)) {
        status = viv_universe_from_pattern(&fresh, pattern, &universe->options, error);
    }
    VIV_TRY(status);
    replace(universe, fresh);
    return VIV_OK;
}

/* The public ways to make a universe, which check the arguments and choose an engine. */
#include "base/budget.h"
#include "base/cpu.h"
#include "base/number.h"
#include "engine/universe.h"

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

static viv_status create(viv_universe **universe, const viv_header *header, viv_first_cells cells,
                         const viv_universe_options *given, viv_error *error) {
    viv_engine_setup setup = {.grid = header->grid, .starts_odd = header->generation % 2 == 1};
    viv_backend backend;
    VIV_TRY(resolve_options(given, &setup.options, error));
    VIV_TRY(viv_check_rule(header->rule, error));
    VIV_TRY(viv_check_grid(header->grid, error));
    setup.rule = viv_compile_rule(header->rule);
    VIV_TRY(viv_backend_choose(&backend, &setup, error));
    return viv_universe_start(universe, backend, header, cells, &setup.options, error);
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
    viv_universe old = *universe;
    *universe = *fresh;
    *fresh = old;
    viv_universe_free(fresh);
    return VIV_OK;
}

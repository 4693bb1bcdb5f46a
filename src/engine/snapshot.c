/* Measuring all of a universe, and taking a snapshot of it. */
#include "engine/bands.h"
#include "engine/states.h"
#include "engine/universe.h"
#include "pattern/patch.h"
#include "pattern/states.h"
#include "rule/grid.h"

viv_status viv_universe_read_band(void *universe, viv_bitmap *band, viv_error *error) {
    return viv_universe_read(universe, band, error);
}

static viv_status measure_band(void *sink, const viv_bitmap *band, viv_error *error) {
    (void)error;
    viv_measure *measure = sink;
    measure->population.low += viv_bitmap_population(band);
    measure->bounds = viv_rect_join(measure->bounds, viv_bitmap_bounds(band));
    return VIV_OK;
}

viv_status viv_universe_measure(viv_universe *universe, viv_measure *measure, viv_error *error) {
    const viv_backend *backend = &universe->backend;
    *measure = (viv_measure){0};
    if (backend->table->measure == NULL) {
        return viv_move_bands(viv_grid_area(universe->grid), viv_universe_read_band, universe,
                              measure_band, measure, universe->options.limits.cancel, error);
    }
    VIV_TRY(backend->table->measure(backend->engine, measure, error));
    if (!viv_rect_is_empty(measure->bounds)) {
        measure->bounds.x += universe->origin_x;
        measure->bounds.y += universe->origin_y;
    }
    return VIV_OK;
}

static viv_status build_band(void *builder, const viv_bitmap *band, viv_error *error) {
    return viv_builder_add_bitmap(builder, band, error);
}

viv_rect viv_universe_loose_bounds(const viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    return !viv_grid_is_finite(universe->grid) && backend->table->loose_bounds != NULL
               ? backend->table->loose_bounds(backend->engine)
               : viv_grid_area(universe->grid);
}

static viv_status read_state_band(void *universe, viv_states *band, viv_error *error) {
    return viv_universe_read_states(universe, band, error);
}

static viv_status build_state_band(void *builder, const viv_states *band, viv_error *error) {
    return viv_states_builder_add(builder, band, error);
}

static viv_status copy_states(viv_universe *universe, viv_rect area, viv_pattern **pattern,
                              viv_error *error) {
    const viv_header *header = viv_pattern_header(universe->empty);
    viv_states_builder builder;
    viv_states_builder_start(&builder, area.x, area.y, header->rule, &universe->options.limits);
    viv_status status = viv_move_state_bands(area, read_state_band, universe, build_state_band,
                                             &builder, universe->options.limits.cancel, error);
    if (status == VIV_OK) {
        status = viv_states_builder_finish(&builder, header, pattern, error);
    }
    viv_states_builder_discard(&builder);
    return status;
}

viv_status viv_universe_copy(viv_universe *universe, const viv_rect *area, viv_pattern **pattern,
                             viv_error *error) {
    const viv_backend *backend = &universe->backend;
    const viv_header *header = viv_pattern_header(universe->empty);
    if (backend->table->save != NULL) {
        return backend->table->save(backend->engine, area, header, pattern, error);
    }
    viv_measure live = {.bounds = area != NULL ? *area : viv_universe_loose_bounds(universe)};
    if (viv_rule_states(header->rule) > 2) {
        return copy_states(universe, live.bounds, pattern, error);
    }
    if (area == NULL && universe->grid.kind != VIV_GRID_PLANE && backend->table->measure != NULL) {
        VIV_TRY(viv_universe_measure(universe, &live, error));
    }

    viv_builder builder;
    viv_builder_start(&builder, live.bounds.x, live.bounds.y, &universe->options.limits);
    viv_status status = viv_move_bands(live.bounds, viv_universe_read_band, universe, build_band,
                                       &builder, universe->options.limits.cancel, error);
    if (status == VIV_OK) {
        status = viv_builder_finish(&builder, header, pattern, error);
    }
    viv_builder_discard(&builder);
    return status;
}

viv_status viv_universe_copy_as(viv_universe *universe, const viv_rect *area,
                                const viv_header *header, viv_pattern **pattern, viv_error *error) {
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_copy(universe, area, &cells, error));
    viv_status status = viv_pattern_derive(pattern, cells, 0, 0, header, error);
    viv_pattern_free(cells);
    return status;
}

bool viv_universe_drop_caches(viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    if (backend->table->drop_caches != NULL) {
        backend->table->drop_caches(backend->engine);
    }
    return backend->table->drop_caches != NULL;
}

static viv_status copy_all(viv_universe *universe, viv_pattern **pattern, viv_error *error) {
    viv_status status = viv_universe_copy(universe, NULL, pattern, error);
    return status == VIV_ERR_MEMORY && viv_universe_drop_caches(universe)
               ? viv_universe_copy(universe, NULL, pattern, error)
               : status;
}

static viv_status copy_edited(viv_universe *universe, viv_pattern **pattern, viv_error *error) {
    viv_bitmap cells;
    VIV_TRY(viv_bitmap_new(&cells, universe->edited, error));
    viv_status status = viv_universe_read(universe, &cells, error);
    if (status == VIV_OK) {
        status =
            viv_pattern_patch(pattern, universe->cached, &cells, &universe->options.limits, error);
    }
    viv_bitmap_free(&cells);
    return status;
}

viv_status viv_universe_cache_cells(viv_universe *universe, viv_error *error) {
    if (universe->cached == NULL || !viv_rect_is_empty(universe->edited)) {
        viv_pattern *cells = NULL;
        VIV_TRY((universe->cached == NULL ? copy_all : copy_edited)(universe, &cells, error));
        viv_universe_forget_cached(universe);
        universe->cached = cells;
    }
    return VIV_OK;
}

viv_header viv_universe_header(const viv_universe *universe) {
    viv_header header = *viv_pattern_header(universe->empty);
    header.generation = universe->generation;
    header.placed = true;
    return header;
}

viv_status viv_universe_snapshot(viv_universe *universe, viv_pattern **pattern, viv_error *error) {
    viv_header header = viv_universe_header(universe);
    VIV_TRY(viv_universe_cache_cells(universe, error));
    return viv_pattern_derive(pattern, universe->cached, 0, 0, &header, error);
}

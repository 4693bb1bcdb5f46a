/* Looking at all of a universe: measuring it, and taking a snapshot. */
#include "base/error.h"
#include "engine/bands.h"
#include "engine/universe.h"
#include "pattern/builder.h"

static viv_status read_band(void *universe, viv_bitmap *band, viv_error *error) {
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
        return viv_move_bands(viv_grid_area(universe->grid), read_band, universe, measure_band,
                              measure, universe->options.limits.cancel, error);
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

viv_status viv_universe_snapshot(viv_universe *universe, viv_pattern **pattern, viv_error *error) {
    viv_header header = *viv_pattern_header(universe->notes);
    header.generation = universe->generation;
    header.placed = true;
    if (universe->backend.table->save != NULL) {
        return universe->backend.table->save(universe->backend.engine, &header, pattern, error);
    }
    viv_measure live = {.bounds = viv_grid_area(universe->grid)};
    if (universe->backend.table->measure != NULL) {
        VIV_TRY(viv_universe_measure(universe, &live, error));
    }

    viv_builder builder;
    viv_builder_start(&builder, live.bounds.x, live.bounds.y, &universe->options.limits);
    viv_status status = viv_move_bands(live.bounds, read_band, universe, build_band, &builder,
                                       universe->options.limits.cancel, error);
    if (status == VIV_OK) {
        status = viv_builder_finish(&builder, &header, pattern, error);
    }
    viv_builder_discard(&builder);
    return status;
}

/* Population and bounds. Each tile and each group remembers its own for every generation of a
 * round, so only what has been awake is counted again. */
#include "engine/sparse/sparse.h"

const uint64_t *viv_sparse_rows(const viv_sparse *sparse, const viv_tile *tile, viv_core *scratch) {
    if (sparse->present.generations == 0) {
        return viv_tile_rows(tile, sparse->encoding.live, sparse->present.buffer);
    }
    sparse->kernel->step_copy(&sparse->present, tile, scratch->rows);
    return scratch->rows;
}

void viv_sparse_planes(const viv_sparse *sparse, const viv_tile *tile, viv_core *scratch,
                       const uint64_t **planes) {
    const viv_round *present = &sparse->present;
    const unsigned stepped = present->generations > 0 ? viv_filled_planes(present, tile) : 0;
    if (stepped != 0) {
        sparse->kernel->step_planes(present, tile, scratch);
    }
    for (int plane = 0; plane < sparse->encoding.planes; plane++) {
        planes[plane] = viv_has_plane(stepped, plane) ? scratch[plane].rows
                                                      : viv_tile_rows(tile, plane, present->buffer);
    }
}

viv_rect viv_summary_bounds(const viv_sparse *sparse, const viv_tile *tile,
                            viv_core_summary summary) {
    if (summary.population == 0) {
        return (viv_rect){0};
    }
    viv_rect area = viv_tile_area(&sparse->map.tiling, tile->x, tile->y);
    return (viv_rect){area.x + summary.left, area.y + summary.top, summary.right - summary.left + 1,
                      summary.bottom - summary.top + 1};
}

viv_core_summary viv_sparse_summary(const viv_sparse *sparse, viv_tile *tile) {
    int generation = sparse->present.generations;
    if (!(tile->summarised >> generation & 1)) {
        viv_core scratch;
        tile->summaries[generation] =
            sparse->kernel->summarise(viv_sparse_rows(sparse, tile, &scratch));
        tile->summarised |= (uint8_t)(1 << generation);
    }
    return tile->summaries[generation];
}

/* An analysis measures every round, so this loop keeps the box as four plain numbers. */
static viv_measure measure_tiles(const viv_sparse *sparse, viv_tile_group *group) {
    viv_point first = {INT64_MAX, INT64_MAX};
    viv_point last = {INT64_MIN, INT64_MIN};
    uint64_t population = 0;
    for (viv_tile *tile = group->tiles; tile < group->tiles + group->used; tile++) {
        viv_core_summary summary =
            tile->in_use ? viv_sparse_summary(sparse, tile) : (viv_core_summary){0};
        if (summary.population > 0) {
            viv_rect area = viv_tile_area(&sparse->map.tiling, tile->x, tile->y);
            first.x = viv_min(first.x, area.x + summary.left);
            first.y = viv_min(first.y, area.y + summary.top);
            last.x = viv_max(last.x, area.x + summary.right);
            last.y = viv_max(last.y, area.y + summary.bottom);
            population += summary.population;
        }
    }
    viv_measure measure = {.population = {.low = population}};
    if (population > 0) {
        measure.bounds = (viv_rect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    }
    return measure;
}

static const viv_measure *measure_of(const viv_sparse *sparse, viv_tile_group *group) {
    int generation = sparse->present.generations;
    if (!(group->measured >> generation & 1)) {
        group->measures[generation] = measure_tiles(sparse, group);
        group->measured |= (uint8_t)(1 << generation);
    }
    return &group->measures[generation];
}

viv_status viv_sparse_measure(void *engine, viv_measure *measure, viv_error *error) {
    (void)error;
    const viv_sparse *sparse = engine;
    const viv_tile_map *map = &sparse->map;
    for (size_t i = 0; i < map->awake_count; i++) {
        viv_tile_forget_measures(map->awake[i]);
    }
    *measure = (viv_measure){0};
    for (viv_tile_group *group = map->first_group; group != NULL; group = group->next) {
        const viv_measure *part = measure_of(sparse, group);
        measure->population.low += part->population.low;
        measure->bounds = viv_rect_join(measure->bounds, part->bounds);
    }
    return VIV_OK;
}

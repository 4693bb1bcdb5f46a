/* A universe around an open engine, and the calls that go straight to that engine. */
#include "engine/universe.h"

#include "engine/bands.h"
#include "engine/states.h"
#include "pattern/bits.h"
#include "pattern/patch.h"
#include "pattern/states.h"
#include "rule/grid.h"

#include <stdlib.h>

/* No edit of more cells is patched, since shared nodes can make a pattern far cheaper to copy than
 * its tiles suggest. */
static const double LARGEST_PATCH = 1 << 26;

viv_status viv_universe_reserve(viv_universe *universe, viv_rect area, viv_error *error) {
    const viv_backend *backend = &universe->backend;
    return backend->table->reserve != NULL ? backend->table->reserve(backend->engine, area, error)
                                           : VIV_OK;
}

static viv_status read_band(void *source, viv_bitmap *band, viv_error *error) {
    (void)error;
    const viv_first_cells *cells = source;
    if (cells->pattern != NULL) {
        viv_pattern_read(cells->pattern, band);
    } else {
        viv_soup_read(cells->soup, band);
    }
    return VIV_OK;
}

static viv_status write_band(void *universe, const viv_bitmap *band, viv_error *error) {
    return viv_universe_blit(universe, band, VIV_BLIT_SET, error);
}

static viv_status read_state_band(void *pattern, viv_states *band, viv_error *error) {
    (void)error;
    viv_pattern_read_states(((const viv_first_cells *)pattern)->pattern, band);
    return VIV_OK;
}

static viv_status write_state_band(void *universe, const viv_states *band, viv_error *error) {
    return viv_universe_blit_states(universe, band, VIV_BLIT_SET, error);
}

static viv_status fill(viv_universe *universe, viv_first_cells cells, viv_error *error) {
    const viv_backend *backend = &universe->backend;
    if (cells.pattern != NULL && backend->table->load != NULL) {
        return backend->table->load(backend->engine, cells.pattern, error);
    }
    if (cells.pattern == NULL && cells.soup == NULL) {
        return viv_universe_reserve(universe, cells.announced, error);
    }
    viv_rect area = cells.pattern != NULL     ? viv_pattern_extent(cells.pattern)
                    : cells.soup->density > 0 ? viv_soup_area(cells.soup)
                                              : (viv_rect){0};
    VIV_TRY(viv_universe_reserve(universe, area, error));
    if (cells.pattern != NULL && viv_pattern_has_states(cells.pattern)) {
        return viv_move_state_bands(area, read_state_band, &cells, write_state_band, universe,
                                    universe->options.limits.cancel, error);
    }
    return viv_move_bands(area, read_band, &cells, write_band, universe,
                          universe->options.limits.cancel, error);
}

viv_status viv_universe_start(viv_universe **universe, viv_backend backend,
                              const viv_header *header, viv_first_cells cells,
                              const viv_universe_options *options, viv_error *error) {
    viv_universe *made = malloc(sizeof *made);
    if (made == NULL) {
        viv_backend_close(&backend);
        return VIV_FAIL_MEMORY(error);
    }
    *made = (viv_universe){backend, *options, header->grid, header->generation};
    if (viv_grid_is_finite(header->grid)) {
        made->origin_x = viv_grid_area(header->grid).x;
        made->origin_y = viv_grid_area(header->grid).y;
    }
    viv_status status = viv_pattern_from_tree(&made->empty, (viv_tree){0}, header, error);
    if (status == VIV_OK) {
        status = fill(made, cells, error);
    }
    if (status == VIV_OK && cells.pattern != NULL) {
        status = viv_pattern_derive(&made->cached, cells.pattern, 0, 0, header, error);
    }
    if (status != VIV_OK) {
        viv_universe_free(made);
        return status;
    }
    *universe = made;
    return VIV_OK;
}

void viv_universe_forget_cached(viv_universe *universe) {
    viv_pattern_free(universe->cached);
    universe->cached = NULL;
    universe->edited = (viv_rect){0};
}

static bool is_worth_patching(const viv_pattern *cached, viv_rect edited) {
    double area = ((double)edited.width + VIV_TILE_SIDE) * ((double)edited.height + VIV_TILE_SIDE);
    return viv_rule_states(viv_pattern_header(cached)->rule) == 2 &&
           viv_pattern_can_patch(cached, edited) && area <= LARGEST_PATCH &&
           area <=
               (double)viv_pattern_tree(cached)->root->tiles * VIV_TILE_SIDE * VIV_TILE_SIDE / 2;
}

static void note_edit(viv_universe *universe, viv_rect area) {
    area = viv_rect_intersect(area, viv_grid_area(universe->grid));
    if (universe->cached == NULL || viv_rect_is_empty(area)) {
        return;
    }
    universe->edited = viv_rect_join(universe->edited, area);
    if (!is_worth_patching(universe->cached, universe->edited)) {
        viv_universe_forget_cached(universe);
    }
}

void viv_universe_free(viv_universe *universe) {
    if (universe != NULL) {
        viv_backend_close(&universe->backend);
        viv_pattern_free(universe->empty);
        viv_universe_forget_cached(universe);
        free(universe);
    }
}

static viv_rect for_engine(const viv_universe *universe, viv_rect area) {
    return (viv_rect){area.x - universe->origin_x, area.y - universe->origin_y, area.width,
                      area.height};
}

static viv_rect part_in_grid(const viv_universe *universe, viv_rect area) {
    return for_engine(universe, viv_rect_intersect(area, viv_grid_area(universe->grid)));
}

/* Gives the bitmap and its part inside the grid, both in the engine's coordinates. */
static viv_status locate(const viv_universe *universe, const viv_bitmap *bitmap, viv_bitmap *moved,
                         viv_rect *part, viv_error *error) {
    VIV_TRY(viv_check_rect(bitmap->area, error));
    if (bitmap->stride < (size_t)viv_divide_up(bitmap->area.width, 64)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the bitmap's stride is less than its width");
    }
    *part = part_in_grid(universe, bitmap->area);
    *moved = *bitmap;
    moved->area = for_engine(universe, bitmap->area);
    return VIV_OK;
}

viv_status viv_universe_read(viv_universe *universe, viv_bitmap *bitmap, viv_error *error) {
    viv_bitmap moved;
    viv_rect part;
    VIV_TRY(locate(universe, bitmap, &moved, &part, error));
    if (!viv_rect_contains(part, moved.area)) {
        viv_bitmap_clear(bitmap);
    }
    const viv_backend *backend = &universe->backend;
    return viv_rect_is_empty(part)
               ? VIV_OK
               : viv_backend_read(backend, viv_pattern_header(universe->empty)->rule, &moved, part,
                                  error);
}

static viv_status begin_edit(viv_universe *universe, viv_rect area, viv_blit_mode mode,
                             viv_error *error) {
    if ((unsigned)mode > VIV_BLIT_CLEAR) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not a blit mode", (int)mode);
    }
    note_edit(universe, area);
    if (universe->grid.kind == VIV_GRID_PLANE ||
        universe->backend.table->kind == VIV_ENGINE_SPARSE) {
        universe->slice_generations = 0; /* a generation may now cost far more */
    }
    return VIV_OK;
}

viv_status viv_universe_blit(viv_universe *universe, const viv_bitmap *bitmap, viv_blit_mode mode,
                             viv_error *error) {
    viv_bitmap moved;
    viv_rect part;
    VIV_TRY(locate(universe, bitmap, &moved, &part, error));
    VIV_TRY(begin_edit(universe, bitmap->area, mode, error));
    return viv_rect_is_empty(part)
               ? VIV_OK
               : viv_backend_blit(&universe->backend, &moved, part, mode, error);
}

viv_status viv_universe_read_states(viv_universe *universe, viv_states *states, viv_error *error) {
    VIV_TRY(viv_check_states_layout(states, error));
    viv_states moved = {for_engine(universe, states->area), states->stride, states->cells};
    viv_rect part = part_in_grid(universe, states->area);
    if (!viv_rect_contains(part, moved.area)) {
        viv_states_clear(states);
    }
    return viv_rect_is_empty(part)
               ? VIV_OK
               : viv_backend_read_states(&universe->backend, &moved, part, error);
}

viv_status viv_universe_blit_states(viv_universe *universe, const viv_states *states,
                                    viv_blit_mode mode, viv_error *error) {
    VIV_TRY(viv_check_states(states, viv_pattern_header(universe->empty)->rule, error));
    VIV_TRY(universe->admit_states != NULL ? universe->admit_states(universe, states, error)
                                           : VIV_OK);
    VIV_TRY(begin_edit(universe, states->area, mode, error));
    viv_states moved = {for_engine(universe, states->area), states->stride, states->cells};
    viv_rect part = part_in_grid(universe, states->area);
    return viv_rect_is_empty(part)
               ? VIV_OK
               : viv_backend_blit_states(&universe->backend, &moved, part, mode, error);
}

viv_status viv_universe_texture(viv_universe *universe, viv_texture *texture, viv_error *error) {
    const viv_backend *backend = &universe->backend;
    if (backend->table->texture == NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "this engine has no texture for %s",
                        viv_grid_kind_name(universe->grid.kind));
    }
    return backend->table->texture(backend->engine, texture, error);
}

uint64_t viv_universe_generation(const viv_universe *universe) {
    return universe->generation;
}

viv_engine viv_universe_engine(const viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    return backend->table->current != NULL ? backend->table->current(backend->engine)
                                           : backend->table->kind;
}

const char *viv_universe_device(const viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    return backend->table->gpu_name != NULL ? backend->table->gpu_name(backend->engine)
                                            : viv_cpu_name(universe->options.cpu);
}

const char *viv_universe_notice(const viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    const viv_error *notice =
        backend->table->notice != NULL ? backend->table->notice(backend->engine) : NULL;
    return notice != NULL && notice->code != VIV_OK ? notice->message : NULL;
}

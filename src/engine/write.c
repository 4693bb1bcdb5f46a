/* A universe is written from a snapshot if that fits the memory budget, and else in parts. */
#include "base/budget.h"
#include "engine/planes/encoding.h"
#include "engine/universe.h"
#include "format/output.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <math.h>

enum {
    /* If the room is less than the cells' memory divided by this, there would be too many parts. */
    MOST_PARTS = 512
};

/* Copies an area, or takes a snapshot if that is NULL. The writer keeps half of the room. */
static viv_status copy_cells(viv_universe *universe, const viv_rect *area, viv_pattern **cells,
                             viv_error *error) {
    viv_account reserved = viv_account_of(&universe->options.limits);
    viv_account_take(&reserved, viv_account_room(&reserved) / 2);
    viv_status status = area != NULL ? viv_universe_copy(universe, area, cells, error)
                                     : viv_universe_snapshot(universe, cells, error);
    viv_account_release(&reserved, reserved.used);
    return status;
}

static viv_status crop(void *universe, viv_rect area, viv_pattern **part, viv_error *error) {
    return copy_cells(universe, &area, part, error);
}

/* Widens `extent` to the cells in the area, which it copies in as few parts as fit. */
static viv_status find_extent(viv_universe *universe, viv_rect area, int *refusals_left,
                              viv_rect *extent, viv_error *error) {
    viv_pattern *part = NULL;
    viv_status status = copy_cells(universe, &area, &part, error);
    if (status == VIV_OK) {
        *extent = viv_rect_join(*extent, viv_pattern_extent(part));
        viv_pattern_free(part);
    }
    if (status != VIV_ERR_MEMORY || --*refusals_left == 0) {
        return status;
    }
    viv_rect first = area, second = area;
    if (area.width > area.height) {
        first.width /= 2;
        second.x += first.width;
        second.width -= first.width;
    } else {
        first.height /= 2;
        second.y += first.height;
        second.height -= first.height;
    }
    VIV_TRY(viv_area_of(area) > 1 ? find_extent(universe, first, refusals_left, extent, error)
                                  : status);
    return find_extent(universe, second, refusals_left, extent, error);
}

/* The output goes to the descriptor if there is one, and else to the file `name`. */
static viv_status write_universe(viv_universe *universe, const int *descriptor, const char *name,
                                 const viv_write_options *options, viv_error *error) {
    viv_header header = viv_universe_header(universe);
    viv_pattern *whole = NULL;
    viv_output_cells cells;
    viv_status status = copy_cells(universe, NULL, &whole, error);
    if (status == VIV_ERR_MEMORY) {
        viv_measure measure;
        VIV_TRY(viv_universe_measure(universe, &measure, error));
        viv_universe_drop_caches(universe);
        if (viv_rule_marks(header.rule) != VIV_NO_MARKS) {
            VIV_TRY(find_extent(universe, viv_universe_loose_bounds(universe),
                                &(int){4 * MOST_PARTS}, &measure.bounds, error));
        }
        cells =
            (viv_output_cells){&header, measure.bounds, measure.population, NULL, crop, universe};
    } else {
        VIV_TRY(status);
        cells = viv_output_cells_of(whole);
    }
    status = descriptor != NULL
                 ? viv_write_cells_to_descriptor(&cells, *descriptor, name, options, error)
                 : viv_write_cells_to_file(&cells, name, options, error);
    viv_pattern_free(whole);
    return status;
}

viv_status viv_universe_write_file(viv_universe *universe, const char *path,
                                   const viv_write_options *options, viv_error *error) {
    return write_universe(universe, NULL, path, options, error);
}

viv_status viv_universe_write_descriptor(viv_universe *universe, int descriptor, const char *name,
                                         const viv_write_options *options, viv_error *error) {
    return write_universe(universe, &descriptor, name, options, error);
}

viv_status viv_universe_check_writing(const viv_universe *universe, viv_error *error) {
    /* Engines that save their own cells leave room for that as they grow. Under the other families
     * even `dense` holds only the tiles that have cells. */
    const viv_family family = viv_rule_family(viv_pattern_header(universe->empty)->rule);
    if (universe->backend.table->save != NULL &&
        (universe->grid.kind == VIV_GRID_PLANE || (VIV_PLANE_FAMILIES >> family & 1) == 0 ||
         viv_universe_engine(universe) == VIV_ENGINE_SPARSE ||
         viv_universe_engine(universe) == VIV_ENGINE_HASH)) {
        return VIV_OK;
    }
    viv_rect area = viv_universe_loose_bounds(universe);
    double tiles_a_row = ceil((double)area.width / VIV_TILE_SIDE);
    double row_bytes = tiles_a_row * (double)viv_node_bytes(VIV_TILE_LEVEL) +
                       (tiles_a_row + VIV_TOP_LEVEL) * (double)viv_node_bytes(VIV_TOP_LEVEL);
    double part_bytes = fmax(row_bytes, viv_area_of(area) / 8 / MOST_PARTS);
    part_bytes *= viv_count_planes(viv_pattern_header(universe->empty)->rule);
    /* The pattern that was loaded is freed by the first step. */
    double freed = universe->cached != NULL ? (double)viv_pattern_bytes(universe->cached) : 0;
    viv_account account = viv_account_of(&universe->options.limits);
    return viv_account_check(&account, 2 * part_bytes - freed, "writing the result", error);
}

#include "engine/joined/margin.h"

#include "engine/bands.h"
#include "engine/joined/edges.h"
#include "engine/sparse/tile.h"
#include "engine/states.h"
#include "pattern/states.h"
#include "pattern/tree.h"

#include <string.h>

enum {
    SIDES = 4,
    /* Where the engine holds only the live cells, nothing longer than this is read cell by cell. */
    LONGEST_READ = 1 << 14
};

/* A deep margin has more cells to step, and a shallow one is refilled more often. */
static int64_t best_depth(const viv_engine_table *inner, int64_t side, bool has_columns) {
    const int64_t pass = 16;
    if (inner->open_gpu != NULL) { /* Each refill waits for the GPU. */
        return viv_clamp(side / 16 / pass * pass, 64, 512);
    }
    if (inner->kind == VIV_ENGINE_DENSE) {
        return side >= (has_columns ? 256 : 2048) ? 2 * pass : pass;
    }
    return viv_clamp(side / 16 / pass * pass, pass, VIV_CORE_SIDE);
}

/* The sparse engine wakes all tiles for an edit in the middle of a round. */
static int64_t in_whole_rounds(int64_t generations) {
    return generations < VIV_ROUND ? generations : generations - generations % VIV_ROUND;
}

viv_grid viv_margin_plan(viv_margin *margin, const viv_engine_table *inner,
                         const viv_engine_setup *setup) {
    viv_grid grid = setup->grid;
    bool on_plane = !(inner->grids >> VIV_GRID_TORUS & 1);
    bool all_round = on_plane || !viv_grid_has_shift(grid);
    bool has_columns = all_round || grid.sideways;
    bool has_rows = all_round || !grid.sideways;
    int64_t side =
        viv_min(has_columns ? grid.width : INT64_MAX, has_rows ? grid.height : INT64_MAX);
    bool can_be_deep =
        viv_grid_joins_edges(grid) && (viv_edge_symmetries(grid) & ~setup->rule.symmetries) == 0;
    int64_t depth =
        can_be_deep ? in_whole_rounds(viv_min(best_depth(inner, side, has_columns), side)) : 1;
    int64_t reach = on_plane ? 2 * depth : depth;
    *margin = (viv_margin){.grid = grid,
                           .rule = setup->rule.source,
                           .on_plane = on_plane,
                           .depth = depth,
                           .reach_x = has_columns ? reach : 0,
                           .reach_y = has_rows ? reach : 0,
                           .is_empty = true};
    /* Either way, patterns have the same coordinates in the inner engine as on the grid. */
    margin->corner = on_plane ? viv_corner_of(viv_grid_area(grid))
                              : (viv_point){margin->reach_x, margin->reach_y};
    return on_plane
               ? (viv_grid){0}
               : (viv_grid){all_round ? VIV_GRID_BOX : VIV_GRID_TORUS,
                            grid.width + 2 * margin->reach_x, grid.height + 2 * margin->reach_y};
}

static viv_bitmap moved_by(const viv_bitmap *bitmap, viv_point shift) {
    return (viv_bitmap){viv_rect_moved(bitmap->area, shift), bitmap->stride, bitmap->words};
}

viv_status viv_margin_read(const viv_margin *margin, const viv_bitmap *bitmap, viv_rect part,
                           viv_error *error) {
    viv_bitmap moved = moved_by(bitmap, margin->corner);
    return viv_backend_read(&margin->inner, margin->rule, &moved,
                            viv_rect_moved(part, margin->corner), error);
}

viv_status viv_margin_blit(const viv_margin *margin, const viv_bitmap *bitmap, viv_rect part,
                           viv_blit_mode mode, viv_error *error) {
    viv_bitmap moved = moved_by(bitmap, margin->corner);
    return viv_backend_blit(&margin->inner, &moved, viv_rect_moved(part, margin->corner), mode,
                            error);
}

/* An engine for the plane takes the whole of its states, so this also cuts them to the part. */
static viv_states part_for_inner(const viv_margin *margin, const viv_states *states,
                                 viv_rect part) {
    return (viv_states){viv_rect_moved(part, margin->corner), states->stride,
                        viv_state_at(states, part.x, part.y)};
}

viv_status viv_margin_read_states(const viv_margin *margin, const viv_states *states, viv_rect part,
                                  viv_error *error) {
    viv_states moved = part_for_inner(margin, states, part);
    return viv_backend_read_states(&margin->inner, &moved, moved.area, error);
}

viv_status viv_margin_blit_states(const viv_margin *margin, const viv_states *states, viv_rect part,
                                  viv_blit_mode mode, viv_error *error) {
    viv_states moved = part_for_inner(margin, states, part);
    return viv_backend_blit_states(&margin->inner, &moved, moved.area, mode, error);
}

static bool has_states(const viv_margin *margin) {
    return viv_rule_states(margin->rule) > 2;
}

/* Copies into `part` of the target the cells that the map takes it to. Tells whether any is not 0.
 */
static bool copy_mapped_states(const viv_states *target, viv_rect part, const viv_states *source,
                               viv_isometry map) {
    const viv_point east = viv_isometry_apply((viv_isometry){map.symmetry}, (viv_point){1, 0});
    const ptrdiff_t step = (ptrdiff_t)east.x + (ptrdiff_t)east.y * (ptrdiff_t)source->stride;
    uint8_t any = 0;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        viv_point first = viv_isometry_apply(map, (viv_point){part.x, y});
        const uint8_t *from = viv_state_at(source, first.x, first.y);
        uint8_t *to = viv_state_at(target, part.x, y);
        for (ptrdiff_t x = 0; x < part.width; x++) {
            to[x] = from[x * step];
            any |= to[x];
        }
    }
    return any != 0;
}

viv_status viv_margin_measure(const viv_margin *margin, viv_measure *measure, viv_error *error) {
    VIV_TRY(margin->inner.table->measure(margin->inner.engine, measure, error));
    if (!viv_rect_is_empty(measure->bounds)) {
        measure->bounds.x -= margin->corner.x;
        measure->bounds.y -= margin->corner.y;
    }
    return VIV_OK;
}

/* The corners belong to the left and right sides. A side that the margin lacks is empty. */
static viv_rect side_of(const viv_margin *margin, int side) {
    int64_t width = margin->grid.width;
    int64_t height = margin->grid.height;
    return side < 2 ? (viv_rect){0, side == 0 ? -margin->reach_y : height, width, margin->reach_y}
                    : (viv_rect){side == 2 ? -margin->reach_x : width, -margin->reach_y,
                                 margin->reach_x, height + 2 * margin->reach_y};
}

/* This is one refill or clearing. */
typedef struct job {
    viv_margin *margin;
    viv_rect wanted;  /* the cells that get copies; all others die */
    viv_bitmap *band; /* the part of a side that is being filled */
    viv_states *state_band;
    viv_bitmap original; /* the cells that were last read for that */
    viv_rect live;       /* or, if only live cells are moved, their bounds */
    viv_piece piece;
} job;

/* The first way writes every cell of the margin. */

static viv_status copy_piece(void *context, viv_piece piece, viv_error *error) {
    job *self = context;
    viv_rect needed = viv_isometry_area(piece.map, piece.area);
    if (!viv_rect_contains(self->original.area, needed)) {
        if (self->margin->reach_x == 0) { /* The next piece needs the rest of the same rows. */
            needed = (viv_rect){0, needed.y, self->margin->grid.width, needed.height};
        }
        viv_bitmap_free(&self->original);
        VIV_TRY(viv_bitmap_new(&self->original, needed, error));
        VIV_TRY(viv_margin_read(self->margin, &self->original, needed, error));
    }
    self->margin->copied_any |=
        viv_bitmap_add_mapped(self->band, piece.area, &self->original, piece.map);
    return VIV_OK;
}

static viv_status fill_band(void *context, viv_bitmap *band, viv_error *error) {
    job *self = context;
    self->band = band;
    memset(band->words, 0, band->stride * (size_t)band->area.height * sizeof *band->words);
    return viv_each_piece(self->margin->grid, viv_rect_intersect(band->area, self->wanted),
                          copy_piece, self, error);
}

static viv_status write_band(void *context, const viv_bitmap *band, viv_error *error) {
    viv_margin *margin = ((job *)context)->margin;
    margin->cells_moved += viv_area_of(band->area);
    return viv_margin_blit(margin, band, band->area, VIV_BLIT_SET, error);
}

static viv_status copy_piece_of_states(void *context, viv_piece piece, viv_error *error) {
    job *self = context;
    viv_states original;
    VIV_TRY(viv_states_new(&original, viv_isometry_area(piece.map, piece.area), error));
    viv_status status = viv_margin_read_states(self->margin, &original, original.area, error);
    self->margin->copied_any |=
        copy_mapped_states(self->state_band, piece.area, &original, piece.map);
    viv_states_free(&original);
    return status;
}

static viv_status fill_state_band(void *context, viv_states *band, viv_error *error) {
    job *self = context;
    self->state_band = band;
    viv_states_clear(band);
    return viv_each_piece(self->margin->grid, viv_rect_intersect(band->area, self->wanted),
                          copy_piece_of_states, self, error);
}

static viv_status write_state_band(void *context, const viv_states *band, viv_error *error) {
    viv_margin *margin = ((job *)context)->margin;
    margin->cells_moved += viv_area_of(band->area);
    return viv_margin_blit_states(margin, band, band->area, VIV_BLIT_SET, error);
}

static viv_status write_all_cells(job *self, viv_error *error) {
    viv_status status = VIV_OK;
    for (int side = 0; side < SIDES && status == VIV_OK; side++) {
        viv_rect area = side_of(self->margin, side);
        status = has_states(self->margin)
                     ? viv_move_state_bands(area, fill_state_band, self, write_state_band, self,
                                            NULL, error)
                     : viv_move_bands(area, fill_band, self, write_band, self, NULL, error);
    }
    viv_bitmap_free(&self->original);
    return status;
}

/* The second way is for long edges. It kills the margin's live cells, and then adds new ones. */

typedef viv_status cell_visitor(job *self, const viv_bitmap *cells, viv_rect live,
                                viv_error *error);

static viv_status each_leaf(job *self, viv_tree tree, cell_visitor *visit, viv_error *error) {
    if (tree.root != NULL && tree.root->level == VIV_TILE_LEVEL) {
        viv_bitmap leaf = {{(int64_t)tree.x, (int64_t)tree.y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                           1,
                           ((viv_leaf *)tree.root)->rows};
        return visit(self, &leaf, viv_tree_bounds(tree), error);
    }
    for (int quadrant = 0; tree.root != NULL && quadrant < 4; quadrant++) {
        VIV_TRY(each_leaf(self, viv_tree_child(tree, quadrant), visit, error));
    }
    return VIV_OK;
}

static viv_status kill_states(void *context, const viv_states *cells, viv_error *error) {
    const job *self = context;
    return viv_margin_blit_states(self->margin, cells, cells->area, VIV_BLIT_CLEAR, error);
}

static viv_status add_copied_states(void *context, const viv_states *cells, viv_error *error) {
    const job *self = context;
    uint8_t bytes[VIV_TILE_SIDE * VIV_TILE_SIDE];
    viv_states copy = {viv_isometry_area(viv_isometry_inverse(self->piece.map), cells->area),
                       VIV_TILE_SIDE, bytes};
    self->margin->copied_any |= copy_mapped_states(&copy, copy.area, cells, self->piece.map);
    self->margin->cells_moved += VIV_TILE_SIDE * VIV_TILE_SIDE;
    return viv_margin_blit_states(self->margin, &copy, copy.area, VIV_BLIT_OR, error);
}

static viv_status each_live_part(job *self, viv_rect area, cell_visitor *visit,
                                 viv_states_sink *visit_states, viv_error *error) {
    const viv_backend *inner = &self->margin->inner;
    viv_point origin = viv_corner_of(viv_grid_area(self->margin->grid));
    area = viv_rect_moved(viv_rect_intersect(area, self->live), origin);
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    viv_pattern *cells = NULL;
    VIV_TRY(
        inner->table->save(inner->engine, &area, &(viv_header){self->margin->rule}, &cells, error));
    viv_tree tree = *viv_pattern_tree(cells);
    tree.x -= (uint64_t)origin.x;
    tree.y -= (uint64_t)origin.y;
    viv_status status =
        has_states(self->margin)
            ? viv_each_square_of_states(cells, origin, visit_states, self, NULL, error)
            : each_leaf(self, tree, visit, error);
    viv_pattern_free(cells);
    return status;
}

static viv_status kill_cells(job *self, const viv_bitmap *cells, viv_rect live, viv_error *error) {
    return viv_margin_blit(self->margin, cells, live, VIV_BLIT_CLEAR, error);
}

static viv_status add_copies(job *self, const viv_bitmap *cells, viv_rect live, viv_error *error) {
    uint64_t words[VIV_TILE_SIDE] = {0};
    viv_bitmap copy = {viv_isometry_area(viv_isometry_inverse(self->piece.map), live), 1, words};
    self->margin->copied_any |= viv_bitmap_add_mapped(&copy, copy.area, cells, self->piece.map);
    self->margin->cells_moved += VIV_TILE_SIDE * VIV_TILE_SIDE;
    return viv_margin_blit(self->margin, &copy, copy.area, VIV_BLIT_OR, error);
}

static viv_status copy_live_cells(void *context, viv_piece piece, viv_error *error) {
    job *self = context;
    self->piece = piece;
    return each_live_part(self, viv_isometry_area(piece.map, piece.area), add_copies,
                          add_copied_states, error);
}

static viv_status write_live_cells(job *self, viv_error *error) {
    viv_measure measure;
    VIV_TRY(viv_margin_measure(self->margin, &measure, error));
    /* Marks may lie anywhere. */
    self->live = viv_rule_marks(self->margin->rule) == VIV_NO_MARKS ? measure.bounds
                                                                    : viv_grid_area((viv_grid){0});
    for (int side = 0; side < SIDES; side++) {
        viv_rect area = side_of(self->margin, side);
        VIV_TRY(each_live_part(self, area, kill_cells, kill_states, error));
        VIV_TRY(viv_each_piece(self->margin->grid, viv_rect_intersect(area, self->wanted),
                               copy_live_cells, self, error));
    }
    return VIV_OK;
}

/* An engine that saves its own cells holds only the live ones, and measures them quickly. */
static bool holds_only_live_cells(const viv_margin *margin) {
    return margin->inner.table->save != NULL;
}

static viv_status rewrite(viv_margin *margin, viv_rect wanted, viv_error *error) {
    job self = {margin, wanted};
    int64_t longest = viv_max(margin->reach_y > 0 ? margin->grid.width : 0,
                              margin->reach_x > 0 ? margin->grid.height : 0);
    return holds_only_live_cells(margin) && longest > LONGEST_READ ? write_live_cells(&self, error)
                                                                   : write_all_cells(&self, error);
}

/* Gives the generations in which no live cell can reach the margin, or less than 1. */
static int64_t clearance(const viv_margin *margin, viv_rect live) {
    int64_t across = viv_min(live.x, margin->grid.width - (live.x + live.width));
    int64_t down = viv_min(live.y, margin->grid.height - (live.y + live.height));
    return viv_rect_is_empty(live) ? INT64_MAX
                                   : viv_min(margin->reach_x > 0 ? across : INT64_MAX,
                                             margin->reach_y > 0 ? down : INT64_MAX);
}

viv_status viv_margin_refill(viv_margin *margin, uint64_t *generations, viv_error *error) {
    /* Under a Super rule, marks change each other with no live cell near. */
    if (holds_only_live_cells(margin) && !margin->copied_any &&
        viv_rule_family(margin->rule) != VIV_FAMILY_SUPER) {
        viv_measure measure;
        VIV_TRY(viv_margin_measure(margin, &measure, error));
        int64_t clear = clearance(margin, measure.bounds);
        if (clear >= margin->depth) {
            margin->is_empty = true;
            *generations = (uint64_t)in_whole_rounds(clear);
            return VIV_OK;
        }
    }
    margin->is_empty = margin->copied_any = false;
    viv_rect grid = {0, 0, margin->grid.width, margin->grid.height};
    VIV_TRY(rewrite(margin, viv_rect_widened(grid, margin->depth), error));
    *generations = (uint64_t)margin->depth;
    return VIV_OK;
}

viv_status viv_margin_clear(viv_margin *margin, viv_error *error) {
    VIV_TRY(rewrite(margin, (viv_rect){0}, error));
    margin->is_empty = true;
    return VIV_OK;
}

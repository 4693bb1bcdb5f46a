#include "scene/player/selection.h"

#include "base/error.h"
#include "pattern/bits.h"
#include "rule/rule.h"
#include "scene/picture_states.h"
#include "scene/player/rule_change.h"
#include "scene/rule_and_grid.h"

static const double LARGEST_AREA = 1 << 28;
static const uint64_t MOST_COPIED_CELLS = 1 << 26;

/* Gives the same cells at the origin of the plane, to be pasted anywhere. They are at generation 0,
 * or at 1 if their meaning depends on its being odd. */
static viv_status move_to_origin(viv_pattern **moved, const viv_pattern *pattern,
                                 viv_error *error) {
    viv_rect bounds = viv_pattern_extent(pattern);
    const viv_header *source = viv_pattern_header(pattern);
    viv_header header = {.rule = source->rule,
                         .generation = rule_alternates(source->rule) ? source->generation % 2 : 0};
    return viv_pattern_derive(moved, pattern, -bounds.x, -bounds.y, &header, error);
}

static viv_status write_part(const viv_pattern *part, char **text, uint64_t *population,
                             viv_error *error) {
    viv_count count = viv_pattern_population(part);
    if ((count.high > 0 || count.low > MOST_COPIED_CELLS) &&
        viv_area_of(viv_pattern_extent(part)) > LARGEST_AREA) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "That is too much to copy; Ctrl+S saves it all");
    }
    viv_pattern *moved = NULL;
    VIV_TRY(move_to_origin(&moved, part, error));
    viv_status status = viv_write_text(moved, NULL, text, NULL, error);
    viv_pattern_free(moved);
    *population = count.low;
    return status;
}

viv_status selection_copy(const selection *self, document *cells, char **text, uint64_t *population,
                          viv_error *error) {
    viv_pattern *whole = NULL;
    viv_pattern *part = NULL;
    VIV_TRY(document_snapshot(cells, &whole, error));
    viv_status status = viv_pattern_crop(&part, whole, self->area, &cells->limits, error);
    status = status == VIV_OK ? write_part(part, text, population, error) : status;
    viv_pattern_free(part);
    viv_pattern_free(whole);
    return status;
}

viv_status selection_check_paste(const viv_pattern *pattern, viv_grid grid, viv_error *error) {
    viv_rect bounds = viv_pattern_extent(pattern);
    viv_rect area = viv_grid_area(grid);
    if (viv_rect_is_empty(bounds)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "There are no live cells in that");
    }
    if (viv_area_of(bounds) > LARGEST_AREA) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "That is too large to paste; open it as a file");
    }
    return viv_check_within_grid((viv_rect){area.x, area.y, bounds.width, bounds.height}, grid,
                                 error);
}

static viv_status set_paste(selection *self, const viv_pattern *pattern, const document *cells,
                            viv_error *error) {
    VIV_TRY(selection_check_paste(pattern, cells->grid, error));
    selection_drop_paste(self);
    return move_to_origin(&self->paste, pattern, error);
}

viv_status selection_match_parity(selection *self, const document *cells, viv_error *error) {
    const viv_header *header = viv_pattern_header(self->paste);
    if (!rule_alternates(cells->rule) || !viv_rule_equal(header->rule, cells->rule) ||
        header->generation == viv_universe_generation(cells->universe) % 2) {
        return VIV_OK;
    }
    viv_universe *alone = NULL;
    viv_pattern *next = NULL;
    viv_universe_options options = {.threads = 1, .limits = cells->limits};
    VIV_TRY(viv_universe_from_pattern(&alone, self->paste, &options, error));
    viv_status status = viv_universe_step(alone, 1, VIV_NO_DEADLINE, error);
    status = status == VIV_OK ? viv_universe_snapshot(alone, &next, error) : status;
    status = status == VIV_OK ? set_paste(self, next, cells, error) : status;
    viv_pattern_free(next);
    viv_universe_free(alone);
    return status;
}

viv_status selection_start_paste(selection *self, const viv_pattern *pattern, const document *cells,
                                 viv_error *error) {
    VIV_TRY(set_paste(self, pattern, cells, error));
    return selection_match_parity(self, cells, error);
}

viv_status selection_transform_paste(selection *self, const document *cells, viv_symmetry symmetry,
                                     viv_error *error) {
    viv_pattern *turned = NULL;
    if (self->paste == NULL) {
        return VIV_OK;
    }
    VIV_TRY(viv_pattern_transform(&turned, self->paste, symmetry, &cells->limits, error));
    viv_status status = set_paste(self, turned, cells, error);
    viv_pattern_free(turned);
    return status;
}

void selection_drop_paste(selection *self) {
    viv_pattern_free(self->paste);
    self->paste = NULL;
}

viv_rect selection_marked(const selection *self, viv_rect pointed) {
    if (self->paste == NULL) {
        return self->area;
    }
    viv_rect size = viv_pattern_extent(self->paste);
    return (viv_rect){pointed.x - size.width / 2, pointed.y - size.height / 2, size.width,
                      size.height};
}

static viv_status show_states(const viv_pattern *paste, viv_rect place, picture *frame,
                              viv_error *error) {
    viv_rect seen = viv_rect_intersect(place, frame->cells.area);
    if (viv_rect_is_empty(seen)) {
        return VIV_OK;
    }
    viv_states states;
    VIV_TRY(viv_states_new(
        &states, (viv_rect){seen.x - place.x, seen.y - place.y, seen.width, seen.height}, error));
    viv_pattern_read_states(paste, &states);
    states.area = seen;
    picture_add_states(frame, &states);
    viv_states_free(&states);
    return VIV_OK;
}

viv_status selection_show_paste(const selection *self, viv_rect pointed, picture *frame,
                                viv_error *error) {
    frame->has_foreground = false;
    if (self->paste == NULL || frame->view.level > 0) {
        return VIV_OK;
    }
    viv_rect place = selection_marked(self, pointed);
    if (frame->has_states && !rule_change_loses_states(self->paste, frame->rule)) {
        return show_states(self->paste, place, frame, error);
    }
    viv_bitmap moved = frame->foreground;
    moved.area.x -= place.x;
    moved.area.y -= place.y;
    viv_pattern_read(self->paste, &moved);
    frame->has_foreground = true;
    return VIV_OK;
}

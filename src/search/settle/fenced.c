#include "search/settle/fenced.h"

#include "base/error.h"

enum {
    /* A run looks for ships and cycles once in this many rounds. */
    LOOK_ROUNDS = 4,
    THOROUGH_ROUNDS = 8 * LOOK_ROUNDS,
    CHECKPOINT_ROUNDS = 32 * LOOK_ROUNDS,
    SMALL_SIDE = 10 /* of a cluster that may pass a fence */
};

/* Whether a large cluster has changed outside the fence in the last round. */
static bool has_crossed(const viv_windows *field, viv_rect fence) {
    for (size_t i = 0; i < field->window_count; i++) {
        const viv_field_window *window = &field->windows[i];
        int64_t left = (int64_t)window->column * VIV_BLOCK;
        uint64_t fenced = viv_low_bits(viv_clamp(fence.x + fence.width - left, 0, 63)) &
                          ~viv_low_bits(viv_clamp(fence.x - left, 0, 63));
        for (int64_t row = 1; row <= VIV_CORE_BLOCKS; row++) {
            viv_point corner = {left, (window->row + row) * VIV_BLOCK};
            bool is_beside = corner.y + VIV_BLOCK > fence.y && corner.y < fence.y + fence.height;
            uint64_t outside = window->changes[row] & ~(is_beside ? fenced : 0);
            viv_point cell;
            viv_bit_rows shape;
            if (outside != 0 && viv_field_find(&field->cells, corner, outside, &cell) &&
                !viv_field_cluster(&field->cells, cell, SMALL_SIDE, &shape, &corner)) {
                return true;
            }
        }
    }
    return false;
}

/* Steps until the ships have left and the rest is asleep or seems to cycle. A cycle is suspected
 * when a round makes the same changes as the round at the last checkpoint did. */
static viv_status step(viv_fenced_run *run, viv_memo *memo, uint64_t limit, const viv_rect *fence,
                       viv_remains *remains, bool *seems_settled, viv_error *error) {
    viv_windows *field = &run->field;
    uint64_t checkpoint = 0;
    for (uint64_t round = 1; round <= limit / VIV_ROUND && !*seems_settled; round++) {
        if (!viv_ships_advance(&run->lifted, field) || viv_windows_is_awake_at_edge(field)) {
            break;
        }
        run->round(field);
        remains->generation = round * VIV_ROUND;
        if (fence != NULL && has_crossed(field, *fence)) {
            remains->has_spread = true;
            break;
        }
        bool cycles = field->awake_lines.rows == 0;
        if (round % LOOK_ROUNDS == 0 && !viv_windows_is_awake_at_edge(field)) {
            VIV_TRY(viv_ships_lift(&run->lifted, field, memo, round % THOROUGH_ROUNDS == 0, error));
            uint64_t signature = viv_windows_signature(field);
            cycles |= signature == checkpoint;
            checkpoint = round % CHECKPOINT_ROUNDS == 0 ? signature : checkpoint;
            VIV_TRY(viv_check_cancel(memo->setup.limits.cancel, error));
        }
        *seems_settled = cycles && viv_ships_have_left(&run->lifted, viv_windows_used(field));
    }
    return VIV_OK;
}

static void wake(void *field, viv_rect piece) {
    viv_windows_wake(field, piece);
}

viv_status viv_settle_fenced(viv_fenced_run *run, viv_ash *ash, const viv_bitmap *cells,
                             uint64_t limit, const viv_rect *fence, viv_remains *remains,
                             viv_error *error) {
    viv_windows *field = &run->field;
    viv_rect bounds = viv_bitmap_bounds(cells);
    if (bounds.width > VIV_LARGEST_START || bounds.height > VIV_LARGEST_START) {
        return VIV_OK;
    }
    viv_windows_clear(field, run->has_cells);
    run->has_cells = true;
    run->lifted.count = 0;
    viv_point corner = {(VIV_FIELD_SIDE - bounds.width) / 2, (VIV_FIELD_SIDE - bounds.height) / 2};
    viv_point origin = viv_field_load(&field->cells, cells, bounds, corner, wake, field);
    viv_rect on_field = viv_rect_moved(fence != NULL ? *fence : bounds, viv_point_negate(origin));
    bool proved = false;
    VIV_TRY(step(run, ash->memo, limit, fence != NULL ? &on_field : NULL, remains, &proved, error));
    if (proved) {
        VIV_TRY(viv_ash_take(ash, &field->cells, viv_windows_used(field), 0, &proved, error));
        run->has_cells = !proved;
    }
    bool asleep = field->awake_lines.rows == 0;
    for (size_t i = 0; i < ash->count && proved; i++) {
        proved = asleep || viv_ships_have_left(&run->lifted, viv_placed_reach(ash->clusters[i]));
        VIV_TRY(viv_ash_list(ash, ash->clusters[i], origin, error));
    }
    for (size_t i = 0; i < run->lifted.count && proved; i++) {
        VIV_TRY(viv_ash_list(ash, run->lifted.at[i].placed, origin, error));
    }
    remains->settled = proved;
    return VIV_OK;
}

#include "search/settle/fenced_ships.h"

#include "base/error.h"
#include "base/number.h"

enum {
    /* Cells spread by one in a generation, and affect others from two away. */
    CLEARANCE = VIV_ROUND + 2,
    GLIDER_SIDE = 3,
    LARGEST_SHIP = 16,
    LARGEST_CONVOY = 32, /* so that its clear zone is at most 64 wide */
    EDGE_BLOCKS = 8,
    MOST_QUIET_CHANGES = 24
};

static viv_point stride_of(viv_placed ship) {
    viv_motion motion = ship.cluster->motion;
    int64_t periods = motion.period != 0 && VIV_ROUND % motion.period == 0
                          ? VIV_ROUND / (int64_t)motion.period
                          : 0;
    return (viv_point){periods * motion.dx, periods * motion.dy};
}

static bool same_point(viv_point a, viv_point b) {
    return a.x == b.x && a.y == b.y;
}

/* Gives the index of the first lifted ship, other than `skipped`, that this one may meet. If there
 * is none, it gives their count. */
static size_t first_met(const viv_lifted_ships *lifted, viv_placed placed, size_t skipped) {
    for (size_t i = 0; i < lifted->count; i++) {
        if (i != skipped && viv_placed_may_meet(placed, lifted->at[i].placed)) {
            return i;
        }
    }
    return lifted->count;
}

/* Adds the ship alone, or to a convoy if it flies close beside another and they stay intact. */
static viv_status add_ship(viv_lifted_ships *lifted, viv_memo *memo, viv_placed ship, bool *added,
                           viv_error *error) {
    viv_point stride = stride_of(ship);
    *added = false;
    if (same_point(stride, (viv_point){0})) {
        return VIV_OK;
    }
    size_t place = first_met(lifted, ship, SIZE_MAX);
    if (place < lifted->count) {
        if (!same_point(stride, lifted->at[place].stride)) {
            return VIV_OK;
        }
        VIV_TRY(viv_memo_merge(memo, &ship, lifted->at[place].placed, LARGEST_CONVOY,
                               VIV_COMMON_PERIOD, error));
        if (ship.cluster == NULL || !same_point(stride, stride_of(ship)) ||
            first_met(lifted, ship, place) < lifted->count) {
            return VIV_OK;
        }
    }
    viv_rect reach = ship.cluster->reach;
    viv_rect clear_zone =
        viv_rect_widened(viv_rect_join(reach, viv_rect_moved(reach, stride)), CLEARANCE);
    if (place < VIV_MOST_LIFTED && clear_zone.width <= 64) {
        lifted->at[place] = (viv_lifted_ship){ship, stride, clear_zone};
        lifted->count += place == lifted->count;
        *added = true;
    }
    return VIV_OK;
}

/* Lifts the cell's cluster, if that is a ship with no side longer than `side`. */
static viv_status try_lifting(viv_lifted_ships *lifted, viv_windows *field, viv_memo *memo,
                              viv_point cell, int side, viv_error *error) {
    viv_bit_rows shape;
    viv_placed placed;
    bool added = false;
    if (viv_field_cluster(&field->cells, cell, side, &shape, &placed.at)) {
        VIV_TRY(viv_memo_cluster(memo, &shape, VIV_COMMON_PERIOD, &placed.cluster, error));
        VIV_TRY(add_ship(lifted, memo, placed, &added, error));
    }
    if (added) {
        viv_field_flip(&field->cells, shape.rows, shape.height, placed.at);
        viv_windows_wake(field,
                         (viv_rect){placed.at.x, placed.at.y, placed.cluster->width, shape.height});
    }
    return VIV_OK;
}

/* A window with few changes may hold just a glider. The multiplication adds four 16-bit counts. */
static bool is_quiet(const viv_field_window *window) {
    uint64_t by_byte = 0;
    for (int row = 0; row < VIV_BLOCK; row++) {
        uint64_t changes = window->changes[row];
        VIV_COUNT_BITS_BY_BYTE(changes);
        by_byte += changes;
    }
    by_byte = (by_byte + (by_byte >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    return by_byte * UINT64_C(0x0001000100010001) >> 48 <= MOST_QUIET_CHANGES;
}

static bool is_near_edge(const viv_field_window *window) {
    return viv_min(window->row, window->column) < EDGE_BLOCKS ||
           viv_max(window->row, window->column) + VIV_BLOCK > VIV_FIELD_BLOCKS - EDGE_BLOCKS;
}

/* Whether the cells around a block's row, at the given column, span just a glider's width. */
static bool seems_alone(const viv_windows *field, viv_point at) {
    uint64_t columns = viv_field_columns(
        &field->cells, viv_rect_widened((viv_rect){at.x, at.y, GLIDER_SIDE, VIV_BLOCK}, VIV_BLOCK));
    return columns != 0 && columns >> __builtin_ctzll(columns) == viv_low_bits(GLIDER_SIDE);
}

viv_status viv_ships_lift(viv_lifted_ships *lifted, viv_windows *field, viv_memo *memo,
                          bool thorough, viv_error *error) {
    for (size_t i = 0; i < field->window_count; i++) {
        const viv_field_window *window = &field->windows[i];
        /* Looking up larger shapes everywhere would fill the memo with passing ones. */
        int side = is_near_edge(window) ? LARGEST_SHIP : is_quiet(window) ? GLIDER_SIDE : 0;
        for (int64_t row = 1; row <= VIV_CORE_BLOCKS && side > 0; row++) {
            viv_point corner = {(int64_t)window->column * VIV_BLOCK,
                                (window->row + row) * VIV_BLOCK};
            for (uint64_t left = window->changes[row]; left != 0;) {
                int first = __builtin_ctzll(left);
                uint64_t columns = viv_low_bits(GLIDER_SIDE + 1) << first;
                viv_point cell;
                if ((thorough || side > GLIDER_SIDE ||
                     seems_alone(field, (viv_point){corner.x + first, corner.y})) &&
                    viv_field_find(&field->cells, corner, columns, &cell)) {
                    VIV_TRY(try_lifting(lifted, field, memo, cell, side, error));
                }
                left &= ~columns;
            }
        }
    }
    return VIV_OK;
}

static bool put_back(viv_placed ship, viv_windows *field) {
    viv_rect changed = viv_rect_widened(viv_placed_reach(ship), 2);
    viv_rect room = viv_rect_widened((viv_rect){0, 0, VIV_FIELD_SIDE, VIV_FIELD_SIDE}, -VIV_BLOCK);
    if (!viv_rect_contains(room, changed)) {
        return false;
    }
    viv_field_flip(&field->cells, ship.cluster->rows, ship.cluster->height, ship.at);
    viv_windows_wake(field, changed);
    return true;
}

bool viv_ships_advance(viv_lifted_ships *lifted, viv_windows *field) {
    viv_rect used = viv_windows_used(field);
    for (size_t i = 0; i < lifted->count;) {
        viv_lifted_ship *ship = &lifted->at[i];
        viv_rect clear_zone = viv_rect_moved(ship->clear_zone, ship->placed.at);
        if (!viv_rects_within(clear_zone, used, 0) ||
            viv_field_columns(&field->cells, clear_zone) == 0) {
            i++;
        } else if (put_back(ship->placed, field)) {
            *ship = lifted->at[--lifted->count];
            used = viv_windows_used(field);
            i = 0; /* it may now be in another's clear zone */
        } else {
            return false;
        }
    }
    for (viv_lifted_ship *ship = lifted->at; ship < lifted->at + lifted->count; ship++) {
        ship->placed.at.x += ship->stride.x;
        ship->placed.at.y += ship->stride.y;
    }
    return true;
}

bool viv_ships_have_left(const viv_lifted_ships *lifted, viv_rect ash) {
    for (const viv_lifted_ship *ship = lifted->at; ship < lifted->at + lifted->count; ship++) {
        if (!viv_placed_has_left(ship->placed, ash)) {
            return false;
        }
    }
    return true;
}

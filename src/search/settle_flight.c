#include "search/settle_flight.h"

#include "base/error.h"
#include "base/number.h"

enum {
    /* Cells spread by one in a generation, and affect others from two away. */
    CLEARANCE = VIV_ROUND + 2,
    GLIDER_SIDE = 3,
    LARGEST_SHIP = 16,
    LIFTING_RIM = 3
};

static viv_body body_of(viv_placed placed) {
    return (viv_body){.motion = placed.cluster->motion, .reach = viv_placed_reach(placed)};
}

static bool meets_another(const viv_flight *flight, viv_placed placed) {
    viv_body ship = body_of(placed);
    for (size_t i = 0; i < flight->count; i++) {
        viv_body other = body_of(flight->ships[i].placed);
        if (viv_may_meet(&ship, &other)) {
            return true;
        }
    }
    return false;
}

/* Lifts the cell's cluster, if that is a ship with no side longer than `side`. */
static viv_status try_lifting(viv_flight *flight, viv_field *field, viv_memo *memo, viv_point cell,
                              int side, viv_error *error) {
    viv_shape shape;
    viv_placed placed;
    if (flight->count == VIV_MOST_LIFTED || !viv_field_cluster(field, cell, &shape, &placed.at) ||
        shape.height > side) {
        return VIV_OK;
    }
    for (int y = 0; y < shape.height; y++) {
        if (shape.rows[y] >> side != 0) {
            return VIV_OK;
        }
    }
    VIV_TRY(viv_memo_cluster(memo, &shape, &placed.cluster, error));
    viv_motion motion = placed.cluster->motion;
    if (!viv_moves(motion) || VIV_ROUND % motion.period != 0 || meets_another(flight, placed)) {
        return VIV_OK;
    }
    int64_t periods = VIV_ROUND / (int64_t)motion.period;
    viv_point stride = {periods * motion.dx, periods * motion.dy};
    viv_rect reach = placed.cluster->reach;
    viv_rect berth =
        viv_rect_widened(viv_rect_join(reach, viv_rect_moved(reach, stride)), CLEARANCE);
    flight->ships[flight->count++] = (viv_lifted){placed, stride, berth};
    viv_field_flip(field, shape.rows, shape.height, placed.at);
    viv_field_wake(field, viv_placed_reach(placed));
    return VIV_OK;
}

static viv_status lift_speck(viv_flight *flight, viv_field *field, viv_memo *memo, viv_point speck,
                             viv_error *error) {
    viv_rect around =
        viv_rect_widened((viv_rect){speck.x, speck.y, GLIDER_SIDE, VIV_BLOCK}, CLEARANCE + 1);
    uint64_t columns = viv_field_columns(field, around);
    viv_point cell;
    if (columns == 0 || columns >> __builtin_ctzll(columns) != viv_low_bits(GLIDER_SIDE) ||
        around.x < 0 || !viv_field_find(field, (viv_point){around.x, speck.y}, columns, &cell)) {
        return VIV_OK;
    }
    return try_lifting(flight, field, memo, cell, GLIDER_SIDE, error);
}

/* Tries a cell of each awake block that is next to an awake block of the rim. */
static viv_status lift_at_rim(viv_flight *flight, viv_field *field, viv_memo *memo,
                              viv_error *error) {
    const uint64_t near = viv_rim(LIFTING_RIM + 1);
    for (int64_t row = 0; row < VIV_FIELD_BLOCKS; row++) {
        uint64_t blocks = field->awake[row] & (near >> row & 1 ? ~UINT64_C(0) : near);
        for (; blocks != 0; blocks &= blocks - 1) {
            viv_point corner = {(int64_t)VIV_BLOCK * __builtin_ctzll(blocks), VIV_BLOCK * row};
            viv_point cell;
            if (viv_field_find(field, corner, viv_low_bits(VIV_BLOCK), &cell)) {
                VIV_TRY(try_lifting(flight, field, memo, cell, LARGEST_SHIP, error));
            }
        }
    }
    return VIV_OK;
}

viv_status viv_flight_lift(viv_flight *flight, viv_field *field, viv_memo *memo, viv_error *error) {
    for (size_t i = 0; i < field->speck_count; i++) {
        VIV_TRY(lift_speck(flight, field, memo, field->specks[i], error));
    }
    if ((field->awake_lines.rows | field->awake_lines.columns) & viv_rim(LIFTING_RIM)) {
        return lift_at_rim(flight, field, memo, error);
    }
    return VIV_OK;
}

static bool put_back(viv_placed ship, viv_field *field) {
    viv_rect stirred = viv_rect_widened(viv_placed_reach(ship), 2);
    viv_rect room = viv_rect_widened((viv_rect){0, 0, VIV_FIELD_SIDE, VIV_FIELD_SIDE}, -VIV_BLOCK);
    if (!viv_rect_contains(room, stirred)) {
        return false;
    }
    viv_field_flip(field, ship.cluster->rows, ship.cluster->height, ship.at);
    viv_field_wake(field, stirred);
    return true;
}

bool viv_flight_advance(viv_flight *flight, viv_field *field) {
    viv_rect used = viv_field_used(field);
    for (size_t i = 0; i < flight->count;) {
        viv_lifted *ship = &flight->ships[i];
        viv_rect berth = viv_rect_moved(ship->berth, ship->placed.at);
        if (!viv_rects_within(berth, used, 0) || viv_field_columns(field, berth) == 0) {
            i++;
        } else if (put_back(ship->placed, field)) {
            *ship = flight->ships[--flight->count];
            used = viv_field_used(field);
            i = 0; /* it may now be in another's berth */
        } else {
            return false;
        }
    }
    for (viv_lifted *ship = flight->ships; ship < flight->ships + flight->count; ship++) {
        ship->placed.at.x += ship->stride.x;
        ship->placed.at.y += ship->stride.y;
    }
    return true;
}

bool viv_flight_has_left(const viv_flight *flight, viv_rect ash) {
    for (const viv_lifted *ship = flight->ships; ship < flight->ships + flight->count; ship++) {
        viv_rect reach = viv_rect_widened(viv_placed_reach(ship->placed), 2);
        if (!((ship->stride.x >= 0 && reach.x >= ash.x + ash.width) ||
              (ship->stride.x <= 0 && reach.x + reach.width <= ash.x) ||
              (ship->stride.y >= 0 && reach.y >= ash.y + ash.height) ||
              (ship->stride.y <= 0 && reach.y + reach.height <= ash.y))) {
            return false;
        }
    }
    return true;
}

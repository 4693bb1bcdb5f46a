/* Making a target to match. Include board.h. */
#ifndef VIVACE_KERNEL_BOARD_TARGET_H
#define VIVACE_KERNEL_BOARD_TARGET_H

/* Both of these give the new end. */
static inline int viv_target_append(viv_target *target, int end, const viv_board *cells) {
    for (uint64_t rows = viv_board_live_rows(cells); rows != 0; rows &= rows - 1) {
        int y = viv_board_lowest_bit(rows);
        for (uint64_t row = viv_board_row(cells, y); row != 0; row &= row - 1) {
            int x = viv_board_lowest_bit(row);
            target->cells[end++] = (uint32_t)(64 * ((y - target->top) & 63) + (-x & 63));
        }
    }
    return end;
}

static inline int viv_target_pad(viv_target *target, int end) {
    for (; end % VIV_TARGET_GROUP != 0; end++) {
        target->cells[end] = target->cells[end - 1];
    }
    return end;
}

/* The cells of `live` must be alive, and the other cells of `known` dead. */
static inline void viv_target_within(viv_target *target, const viv_board *live,
                                     const viv_board *known) {
    viv_board dead = *known;
    viv_board_or(&dead, live);
    viv_rect bounds = viv_board_bounds(&dead);
    viv_board_and_not(&dead, live);
    target->top = (int)bounds.y;
    target->height = (int)bounds.height;
    int end = target->live_end = viv_target_pad(target, viv_target_append(target, 0, live));

    /* A dead cell is likeliest to be wrong where it has the most live neighbours. */
    viv_board counts[4];
    viv_board_neighbours(live, counts);
    for (int bit = 3; bit >= 0; bit--) {
        viv_board_and(&counts[bit], &dead);
        viv_board_and_not(&dead, &counts[bit]);
        end = viv_target_append(target, end, &counts[bit]);
    }
    target->dead_end = viv_target_pad(target, viv_target_append(target, end, &dead));
}

static inline void viv_target_live(viv_target *target, const viv_board *live) {
    viv_target_within(target, live, live);
}

static inline void viv_target_bordered(viv_target *target, const viv_board *live) {
    viv_board known = *live;
    viv_board_zoi(&known);
    viv_target_within(target, live, &known);
}

#endif

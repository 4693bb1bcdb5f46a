/* Reading, writing and measuring a board's cells. Part of board_ops.h. */

VIV_FN bool VIV_OP(get)(const VIV_BOARD *board, int x, int y) {
    return (VIV_OP(row)(board, y) >> (x & 63) & 1) != 0;
}

VIV_FN void VIV_OP(set)(VIV_BOARD *board, int x, int y, bool alive) {
    uint64_t others = VIV_OP(row)(board, y) & ~(UINT64_C(1) << (x & 63));
    VIV_OP(set_row)(board, y, others | (uint64_t)alive << (x & 63));
}

VIV_FN void VIV_OP(from_rows)(VIV_BOARD *board, const uint64_t rows[VIV_BOARD_SIDE]) {
    VIV_EACH_OWN_ROW(i) {
        VIV_OP(set_own_row)(board, i, rows[VIV_OP(own_y)(i)]);
    }
}

VIV_FN void VIV_OP(to_rows)(const VIV_BOARD *board, uint64_t rows[VIV_BOARD_SIDE]) {
    VIV_EACH_OWN_ROW(i) {
        rows[VIV_OP(own_y)(i)] = VIV_OP(own_row)(board, i);
    }
    VIV_OP(finish_writes)();
}

VIV_FN int VIV_OP(population)(const VIV_BOARD *board) {
    uint64_t count = 0;
    VIV_EACH_OWN_ROW(i) {
        count += (uint64_t)VIV_OP(count_bits)(VIV_OP(own_row)(board, i));
    }
    return (int)VIV_OP(sum_of_shares)(count);
}

/* Output y of splitmix64, seeded with row y; summed, so that any order of rows will do. */
VIV_FN uint64_t VIV_OP(hash)(const VIV_BOARD *board) {
    uint64_t sum = 0;
    VIV_EACH_OWN_ROW(i) {
        uint64_t key = (uint64_t)(VIV_OP(own_y)(i) + 1) * UINT64_C(0x9e3779b97f4a7c15);
        uint64_t mixed = VIV_OP(own_row)(board, i) + key;
        mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
        mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
        sum += mixed ^ mixed >> 31;
    }
    return VIV_OP(sum_of_shares)(sum);
}

/* Bit y is set if row y has a live cell. */
VIV_FN uint64_t VIV_OP(live_rows)(const VIV_BOARD *board) {
    uint64_t rows = 0;
    VIV_EACH_OWN_ROW(i) {
        rows |= (uint64_t)(VIV_OP(own_row)(board, i) != 0) << VIV_OP(own_y)(i);
    }
    return VIV_OP(or_of_shares)(rows);
}

VIV_FN uint64_t VIV_OP(live_columns)(const VIV_BOARD *board) {
    uint64_t columns = 0;
    VIV_EACH_OWN_ROW(i) {
        columns |= VIV_OP(own_row)(board, i);
    }
    return VIV_OP(or_of_shares)(columns);
}

/* Of the coordinates from -32 to 31 whose bits are set. There must be one. */
VIV_FN int VIV_OP(least_of)(uint64_t bits) {
    return VIV_OP(lowest_bit)(bits << 32 | bits >> 32) - 32;
}

VIV_FN int VIV_OP(greatest_of)(uint64_t bits) {
    return -1 - VIV_OP(least_of)(VIV_OP(reversed_bits)(bits));
}

VIV_FN bool VIV_OP(first_cell)(const VIV_BOARD *board, int *x, int *y) {
    uint64_t rows = VIV_OP(live_rows)(board);
    if (rows == 0) {
        return false;
    }
    *y = VIV_OP(least_of)(rows);
    *x = VIV_OP(least_of)(VIV_OP(row)(board, *y));
    return true;
}

VIV_FN viv_rect VIV_OP(bounds)(const VIV_BOARD *board) {
    viv_rect bounds = {0, 0, 0, 0};
    uint64_t rows = VIV_OP(live_rows)(board);
    if (rows != 0) {
        uint64_t columns = VIV_OP(live_columns)(board);
        bounds.x = VIV_OP(least_of)(columns);
        bounds.y = VIV_OP(least_of)(rows);
        bounds.width = VIV_OP(greatest_of)(columns) - bounds.x + 1;
        bounds.height = VIV_OP(greatest_of)(rows) - bounds.y + 1;
    }
    return bounds;
}

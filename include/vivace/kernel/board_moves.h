/* Moving, turning and mirroring a board. Part of board_ops.h. */

/* Lines in which row y is the board's row first + direction * y. */
VIV_FN void VIV_OP(gather_rows)(const VIV_BOARD *board, int first, int direction,
                                VIV_LINE lines[VIV_LINES]) {
    VIV_EACH(j, VIV_LINES) {
        int y = ((first & 63) + direction * j) & 63;
        lines[j] = VIV_OP(line_gathered)(board, y % VIV_LINES, y / VIV_LINES, direction);
    }
}

VIV_FN void VIV_OP(move)(VIV_BOARD *board, int dx, int dy) {
    VIV_LINE lines[VIV_LINES];
    VIV_OP(gather_rows)(board, -(dy & 63), 1, lines);
    VIV_EACH(j, VIV_LINES) {
        VIV_OP(set_line)(board, j, VIV_OP(line_rotated)(lines[j], dx & 63));
    }
}

VIV_FN void VIV_OP(flip_x)(VIV_BOARD *board) {
    VIV_EACH_OWN_ROW(i) {
        uint64_t cells = VIV_OP(own_row)(board, i);
        VIV_OP(set_own_row)(board, i, VIV_OP(reversed_bits)(cells >> 1 | cells << 63));
    }
}

VIV_FN void VIV_OP(flip_y)(VIV_BOARD *board) {
    VIV_LINE lines[VIV_LINES];
    VIV_OP(gather_rows)(board, 0, -1, lines);
    VIV_OP(set_lines)(board, lines);
}

/* Each round swaps the top right and bottom left quarters of every square of twice `side`. */
VIV_LONG_FN void VIV_OP(swap_xy)(VIV_BOARD *board) {
    uint64_t left = UINT32_MAX;
    for (int side = 32; side > 0; side /= 2, left ^= left << side) {
        VIV_BOARD changes;
        VIV_EACH_OWN_ROW(i) {
            VIV_OP(set_own_row)(&changes, i, VIV_OP(own_y)(i) & side ? left : 0);
        }
        VIV_LINE moved[VIV_LINES];
        VIV_OP(gather_rows)(board, -side, 1, moved);
        VIV_EACH(j, VIV_LINES) {
            VIV_LINE line = VIV_OP(line_rotated)(moved[j], -side);
            VIV_EACH(w, VIV_LINE_WORDS) {
                line.words[w] = (line.words[w] ^ VIV_OP(line_at)(board, j).words[w]) &
                                VIV_OP(line_at)(&changes, j).words[w];
            }
            VIV_OP(set_line)(&changes, j, line);
        }
        VIV_OP (xor)(board, &changes);
        VIV_OP(move)(&changes, side, -side);
        VIV_OP (xor)(board, &changes);
    }
}

VIV_LONG_FN void VIV_OP(transform)(VIV_BOARD *board, viv_symmetry symmetry) {
    if (symmetry & VIV_SWAP_XY) {
        VIV_OP(swap_xy)(board);
    }
    if (symmetry & VIV_FLIP_X) {
        VIV_OP(flip_x)(board);
    }
    if (symmetry & VIV_FLIP_Y) {
        VIV_OP(flip_y)(board);
    }
}

VIV_FN void VIV_OP(from_columns)(VIV_BOARD *board, const uint64_t columns[VIV_BOARD_SIDE]) {
    VIV_OP(from_rows)(board, columns);
    VIV_OP(swap_xy)(board);
}

VIV_FN void VIV_OP(to_columns)(const VIV_BOARD *board, uint64_t columns[VIV_BOARD_SIDE]) {
    VIV_BOARD swapped = *board;
    VIV_OP(swap_xy)(&swapped);
    VIV_OP(to_rows)(&swapped, columns);
}

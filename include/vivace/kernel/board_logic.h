/* Boards as sets of cells. Part of board_ops.h. */

/* Each cell becomes bit 2 a + b of `table`, where a is its own state and b is `other`'s. */
VIV_FN void VIV_OP(combine)(VIV_BOARD *board, const VIV_BOARD *other, int table) {
    VIV_EACH(j, VIV_LINES) {
        VIV_LINE line = VIV_OP(line_at)(board, j);
        VIV_EACH(w, VIV_LINE_WORDS) {
            line.words[w] = viv_lookup2(table, line.words[w], VIV_OP(line_at)(other, j).words[w]);
        }
        VIV_OP(set_line)(board, j, line);
    }
}

VIV_FN void VIV_OP (and)(VIV_BOARD *board, const VIV_BOARD *other) {
    VIV_OP(combine)(board, other, 0x8);
}

VIV_FN void VIV_OP(or)(VIV_BOARD *board, const VIV_BOARD *other) {
    VIV_OP(combine)(board, other, 0xe);
}

VIV_FN void VIV_OP (xor)(VIV_BOARD *board, const VIV_BOARD *other) {
    VIV_OP(combine)(board, other, 0x6);
}

VIV_FN void VIV_OP(and_not)(VIV_BOARD *board, const VIV_BOARD *other) {
    VIV_OP(combine)(board, other, 0x4);
}

VIV_FN void VIV_OP(not )(VIV_BOARD *board) {
    VIV_OP(combine)(board, board, 0x3);
}

VIV_FN VIV_LINE VIV_OP(line_of)(int alive) {
    VIV_LINE line;
    VIV_EACH(w, VIV_LINE_WORDS) {
        line.words[w] = VIV_SPLAT(alive);
    }
    return line;
}

VIV_FN void VIV_OP(set_lines)(VIV_BOARD *board, const VIV_LINE lines[VIV_LINES]) {
    VIV_EACH(j, VIV_LINES) {
        VIV_OP(set_line)(board, j, lines[j]);
    }
}

VIV_FN void VIV_OP(clear)(VIV_BOARD *board) {
    VIV_EACH(j, VIV_LINES) {
        VIV_OP(set_line)(board, j, VIV_OP(line_of)(0));
    }
}

VIV_FN bool VIV_OP(equal)(const VIV_BOARD *board, const VIV_BOARD *other) {
    viv_word differences = VIV_SPLAT(0);
    VIV_EACH(j, VIV_LINES) {
        VIV_EACH(w, VIV_LINE_WORDS) {
            differences |= VIV_OP(line_at)(board, j).words[w] ^ VIV_OP(line_at)(other, j).words[w];
        }
    }
    return !VIV_OP(any)(differences);
}

VIV_FN bool VIV_OP(is_empty)(const VIV_BOARD *board) {
    VIV_BOARD empty;
    VIV_OP(clear)(&empty);
    return VIV_OP(equal)(board, &empty);
}

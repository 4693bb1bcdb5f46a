/* What follows from each cell's 3x3 block: the next generation, counts, and the zone of influence.
 * Part of board_ops.h. */

/* For each cell of a line, the sum of it and the two beside it. */
VIV_STRUCT(VIV_OP(sums)) {
    VIV_LINE ones, twos;
};

VIV_FN viv_sum VIV_OP(sum_at)(const VIV_OP(sums) * sums, int w) {
    viv_sum sum = {sums->ones.words[w], sums->twos.words[w]};
    return sum;
}

VIV_FN VIV_OP(sums) VIV_OP(sums_along)(const VIV_BOARD *board, int j) {
    VIV_LINE line = VIV_OP(line_at)(board, j);
    VIV_LINE west = VIV_OP(line_rotated)(line, 1);
    VIV_LINE east = VIV_OP(line_rotated)(line, 63);
    VIV_OP(sums) sums;
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_sum sum = viv_add3(west.words[w], east.words[w], line.words[w]);
        sums.ones.words[w] = sum.ones;
        sums.twos.words[w] = sum.twos;
    }
    return sums;
}

/* Walks down a board two lines at a time. It reads no line again, so those may be overwritten. */
VIV_STRUCT(VIV_OP(sweep)) {
    VIV_OP(sums) first, last;
    VIV_OP(sums) near[4]; /* from the line before the two to the one after */
};

VIV_FN void VIV_OP(sweep_to)(VIV_OP(sweep) * sweep, const VIV_BOARD *board, int j) {
    if (j == 0) {
        sweep->first = VIV_OP(sums_along)(board, 0);
        sweep->last = VIV_OP(sums_along)(board, VIV_LINES - 1);
        sweep->near[0].ones = VIV_OP(line_above)(sweep->last.ones);
        sweep->near[0].twos = VIV_OP(line_above)(sweep->last.twos);
        sweep->near[1] = sweep->first;
    } else {
        sweep->near[0] = sweep->near[2];
        sweep->near[1] = sweep->near[3];
    }
    if (j + 2 == VIV_LINES) {
        sweep->near[2] = sweep->last;
        sweep->near[3].ones = VIV_OP(line_below)(sweep->first.ones);
        sweep->near[3].twos = VIV_OP(line_below)(sweep->first.twos);
    } else {
        sweep->near[2] = VIV_OP(sums_along)(board, j + 1);
        sweep->near[3] = VIV_OP(sums_along)(board, j + 2);
    }
}

#define VIV_NEAR(k) VIV_OP(sum_at)(&sweep.near[k], w)

/* Steps lines j and j + 1, given the sums from the line before them to the line after. */
VIV_FN void VIV_OP(step_pair)(VIV_BOARD *board, int j, const VIV_OP(sums) * before,
                              const VIV_OP(sums) * upper, const VIV_OP(sums) * lower,
                              const VIV_OP(sums) * after) {
    VIV_LINE first = VIV_OP(line_at)(board, j);
    VIV_LINE second = VIV_OP(line_at)(board, j + 1);
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_two_words next = viv_life_two(VIV_OP(sum_at)(before, w), VIV_OP(sum_at)(upper, w),
                                          VIV_OP(sum_at)(lower, w), VIV_OP(sum_at)(after, w),
                                          first.words[w], second.words[w]);
        first.words[w] = next.first;
        second.words[w] = next.second;
    }
    VIV_OP(set_line)(board, j, first);
    VIV_OP(set_line)(board, j + 1, second);
}

VIV_FN void VIV_OP(step)(VIV_BOARD *board) {
    VIV_OP(sweep) sweep;
    VIV_EACH(pair, VIV_LINES / 2) {
        VIV_OP(sweep_to)(&sweep, board, 2 * pair);
        VIV_OP(step_pair)
        (board, 2 * pair, sweep.near, sweep.near + 1, sweep.near + 2, sweep.near + 3);
    }
}

VIV_LONG_FN void VIV_OP(neighbours)(const VIV_BOARD *board, VIV_BOARD bits[4]) {
    VIV_OP(sweep) sweep;
    VIV_EACH(j, VIV_LINES) {
        if (j % 2 == 0) {
            VIV_OP(sweep_to)(&sweep, board, j);
        }
        VIV_LINE cells = VIV_OP(line_at)(board, j);
        VIV_LINE lines[4];
        VIV_EACH(w, VIV_LINE_WORDS) {
            viv_total block =
                viv_add_block(viv_add_pair(VIV_NEAR(1), VIV_NEAR(2)), VIV_NEAR(j % 2 == 0 ? 0 : 3));
            viv_word digits[4] = {block.ones, block.twos, block.four_a ^ block.four_b,
                                  block.four_a & block.four_b};
            viv_word borrow = cells.words[w];
            VIV_EACH(bit, 4) {
                lines[bit].words[w] = digits[bit] ^ borrow;
                borrow &= ~digits[bit];
            }
        }
        VIV_EACH(bit, 4) {
            VIV_OP(set_line)(&bits[bit], j, lines[bit]);
        }
    }
}

#undef VIV_NEAR

VIV_FN VIV_LINE VIV_OP(line_or)(VIV_LINE line, VIV_LINE other) {
    VIV_EACH(w, VIV_LINE_WORDS) {
        line.words[w] |= other.words[w];
    }
    return line;
}

VIV_FN void VIV_OP(zoi)(VIV_BOARD *board) {
    VIV_LINE before = VIV_OP(line_above)(VIV_OP(line_at)(board, VIV_LINES - 1));
    VIV_LINE after_last = VIV_OP(line_below)(VIV_OP(line_at)(board, 0));
    VIV_EACH(j, VIV_LINES) {
        VIV_LINE line = VIV_OP(line_at)(board, j);
        VIV_LINE after = j + 1 < VIV_LINES ? VIV_OP(line_at)(board, j + 1) : after_last;
        VIV_LINE tall = VIV_OP(line_or)(VIV_OP(line_or)(before, line), after);
        VIV_LINE sides =
            VIV_OP(line_or)(VIV_OP(line_rotated)(tall, 1), VIV_OP(line_rotated)(tall, 63));
        VIV_OP(set_line)(board, j, VIV_OP(line_or)(tall, sides));
        before = line;
    }
}

/* Questions about all 4096 offsets at once, each answered by a board. Part of board_ops.h. */

/* Adds to `sum` a copy of `shape` for each cell of `places`, moved by that cell. */
VIV_LONG_FN void VIV_OP(stamp)(VIV_BOARD *sum, const VIV_BOARD *shape, const VIV_BOARD *places) {
    VIV_LINE lines[VIV_LINES];
    VIV_EACH(j, VIV_LINES) {
        lines[j] = VIV_OP(line_at)(sum, j);
    }
    for (uint64_t rows = VIV_OP(live_rows)(places); rows != 0; rows &= rows - 1) {
        int y = VIV_OP(lowest_bit)(rows);
        VIV_LINE lowered[VIV_LINES];
        VIV_OP(gather_rows)(shape, -y, 1, lowered);
        for (uint64_t cells = VIV_OP(row)(places, y); cells != 0; cells &= cells - 1) {
            int x = VIV_OP(lowest_bit)(cells);
            VIV_EACH(j, VIV_LINES) {
                lines[j] = VIV_OP(line_or)(lines[j], VIV_OP(line_rotated)(lowered[j], x));
            }
        }
    }
    VIV_OP(set_lines)(sum, lines);
}

/* Stamps whichever way round is less work. */
VIV_LONG_FN void VIV_OP(add_convolution)(VIV_BOARD *sum, const VIV_BOARD *a, const VIV_BOARD *b) {
    if (VIV_OP(population)(a) < VIV_OP(population)(b)) {
        VIV_OP(stamp)(sum, b, a);
    } else {
        VIV_OP(stamp)(sum, a, b);
    }
}

VIV_FN void VIV_OP(convolve)(VIV_BOARD *board, const VIV_BOARD *other) {
    VIV_BOARD sum;
    VIV_OP(clear)(&sum);
    VIV_OP(add_convolution)(&sum, board, other);
    *board = sum;
}

/* A cell's kind is its count of neighbours, plus 4 if it is alive; or with four neighbours or more,
 * 8, plus 1 if it is alive. This is the cells whose kind has its bit set in `kinds`. */
VIV_LONG_FN void VIV_OP(of_kinds)(const VIV_BOARD *board, const VIV_BOARD counts[4], int kinds,
                                  VIV_BOARD *chosen) {
    VIV_EACH(j, VIV_LINES) {
        VIV_LINE line = VIV_OP(line_at)(board, j);
        VIV_EACH(w, VIV_LINE_WORDS) {
            viv_word bits[4];
            VIV_EACH(bit, 4) {
                bits[bit] = VIV_OP(line_at)(&counts[bit], j).words[w];
            }
            line.words[w] = viv_select(bits[2] | bits[3], viv_lookup1(kinds >> 8, line.words[w]),
                                       viv_lookup3(kinds, line.words[w], bits[1], bits[0]));
        }
        VIV_OP(set_line)(chosen, j, line);
    }
}

/* The kinds that a cell may have in one pattern so that, with this kind in the other, it is alive
 * in both, or has another fate in their union than apart. */
VIV_FN int VIV_OP(clashing_kinds)(int kind) {
    const int alive = 0xf << 4 | 1 << 9;
    const int lives_on = 1 << 3 | 1 << (4 + 2) | 1 << (4 + 3);
    int count = kind < 8 ? kind % 4 : 4;
    int clashing = 0;
    VIV_EACH(other, 10) {
        int together = count + (other < 8 ? other % 4 : 4);
        int cells = (alive >> kind & 1) + (alive >> other & 1);
        bool lives_together = together == 3 || (together == 2 && cells == 1);
        bool lives_apart = ((lives_on >> kind | lives_on >> other) & 1) != 0;
        clashing |= (cells == 2 || lives_together != lives_apart) << other;
    }
    return clashing;
}

VIV_LONG_FN void VIV_OP(interactions)(const VIV_BOARD *board, const VIV_BOARD *other,
                                      VIV_BOARD *offsets) {
    VIV_BOARD turned = *other;
    VIV_OP(flip_x)(&turned);
    VIV_OP(flip_y)(&turned);
    VIV_BOARD counts[4], turned_counts[4], sum;
    VIV_OP(neighbours)(board, counts);
    VIV_OP(neighbours)(&turned, turned_counts);
    VIV_OP(clear)(&sum);
    /* Kind 0 is empty space, which clashes with nothing. */
    for (int kind = 1; kind < 10; kind++) {
        VIV_BOARD theirs, ours;
        VIV_OP(of_kinds)(&turned, turned_counts, 1 << kind, &theirs);
        if (!VIV_OP(is_empty)(&theirs)) {
            VIV_OP(of_kinds)(board, counts, VIV_OP(clashing_kinds)(kind), &ours);
            VIV_OP(add_convolution)(&sum, &ours, &theirs);
        }
    }
    *offsets = sum;
}

/* For line j of offsets, the cells of the board that lie under one cell of a target. */
VIV_FN VIV_LINE VIV_OP(under)(const VIV_OP(view) * view, int j, uint32_t cell) {
    return VIV_OP(line_rotated)(VIV_OP(view_line)(view, j, (int)(cell / 64)), (int)cell);
}

VIV_FN viv_word VIV_OP(kept)(viv_word left, viv_word a, viv_word b, bool alive) {
#ifdef VIV_GATE3
    return alive ? VIV_GATE3(left, a, b, 0x80) : VIV_GATE3(left, a, b, 0x10);
#else
    return alive ? left & a & b : left & ~(a | b);
#endif
}

/* Each cell strikes out the offsets at which it is wrong. False as soon as there are none left. */
VIV_FN bool VIV_OP(strike_out)(VIV_LINE left[VIV_LINES], const VIV_OP(view) * view,
                               const uint32_t *cells, const uint32_t *end, bool alive) {
    for (; cells != end; cells += VIV_TARGET_GROUP) {
        viv_word any = VIV_SPLAT(0);
        VIV_EACH(j, VIV_LINES) {
            VIV_EACH(i, VIV_TARGET_GROUP / 2) {
                VIV_LINE a = VIV_OP(under)(view, j, cells[i]);
                VIV_LINE b = VIV_OP(under)(view, j, cells[i + VIV_TARGET_GROUP / 2]);
                VIV_EACH(w, VIV_LINE_WORDS) {
                    left[j].words[w] =
                        VIV_OP(kept)(left[j].words[w], a.words[w], b.words[w], alive);
                }
            }
            VIV_EACH(w, VIV_LINE_WORDS) {
                any |= left[j].words[w];
            }
        }
        if (!VIV_OP(any)(any)) {
            return false;
        }
    }
    return true;
}

VIV_FN bool VIV_OP(match)(const VIV_BOARD *board, const viv_target *target, VIV_BOARD *offsets) {
    VIV_OP(view) view;
    VIV_OP(open_view)(&view, board, target->height);
    VIV_LINE left[VIV_LINES];
    VIV_EACH(j, VIV_LINES) {
        left[j] = VIV_OP(line_of)(1);
    }
    const uint32_t *dead = target->cells + target->live_end;
    if (!VIV_OP(strike_out)(left, &view, target->cells, dead, true) ||
        !VIV_OP(strike_out)(left, &view, dead, target->cells + target->dead_end, false)) {
        return false;
    }
    if (offsets != NULL) {
        VIV_OP(set_lines)(offsets, left);
        VIV_OP(move)(offsets, 0, -target->top);
    }
    return true;
}

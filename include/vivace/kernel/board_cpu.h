/* The CPU's form of a board, for board_ops.h. Include board.h.
 *
 * Rows are dealt out like cards into eight lines of eight lanes, each in one or more words:
 *
 *     line 0:   0   8  16 ... 56
 *     line 1:   1   9  17 ... 57
 *       ...
 *     line 7:   7  15  23 ... 63 */
#ifndef VIVACE_KERNEL_BOARD_CPU_H
#define VIVACE_KERNEL_BOARD_CPU_H

#define VIV_OP(name) viv_board_##name
#define VIV_BOARD viv_board
#define VIV_LINES 8
#define VIV_LINE_WORDS (8 / VIV_LANES)
#define VIV_OWN_ROWS 64
#define VIV_LONG_FN static inline __attribute__((unused))
#define VIV_EACH(i, count) _Pragma("GCC unroll 8") for (int i = 0; i < (count); i++)
#define VIV_EACH_OWN_ROW(i) for (int i = 0; i < VIV_OWN_ROWS; i++)

VIV_STRUCT(viv_board_line) {
    viv_word words[VIV_LINE_WORDS];
};

VIV_FN viv_board_line viv_board_line_at(const viv_board *board, int j) {
    viv_board_line line;
    VIV_EACH(w, VIV_LINE_WORDS) {
        __builtin_memcpy(&line.words[w], &board->slots[8 * j + VIV_LANES * w], sizeof(viv_word));
    }
    return line;
}

VIV_FN void viv_board_set_line(viv_board *board, int j, viv_board_line line) {
    VIV_EACH(w, VIV_LINE_WORDS) {
        __builtin_memcpy(&board->slots[8 * j + VIV_LANES * w], &line.words[w], sizeof(viv_word));
    }
}

VIV_FN viv_board_line viv_board_line_rotated(viv_board_line line, int dx) {
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_word word = line.words[w];
#if VIV_LANES == 8
        line.words[w] =
            (viv_word)_mm512_maskz_rolv_epi64(0xff, (__m512i)word, _mm512_set1_epi32(dx));
#else
        line.words[w] = word << (dx & 63) | word >> (-dx & 63);
#endif
    }
    return line;
}

VIV_FN viv_board_line viv_board_line_above(viv_board_line line) {
    viv_board_line above;
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_word before = line.words[(w + VIV_LINE_WORDS - 1) % VIV_LINE_WORDS];
        above.words[w] = viv_from_above(before, line.words[w]);
    }
    return above;
}

VIV_FN viv_board_line viv_board_line_below(viv_board_line line) {
    viv_board_line below;
    VIV_EACH(w, VIV_LINE_WORDS) {
        below.words[w] = viv_from_below(line.words[w], line.words[(w + 1) % VIV_LINE_WORDS]);
    }
    return below;
}

VIV_FN viv_board_line viv_board_line_gathered(const viv_board *board, int j, int first,
                                              int direction) {
    viv_board_line line;
#if VIV_LANES == 8
    const viv_word lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    viv_word sources = (direction > 0 ? lanes : -lanes) + (uint64_t)first;
    line.words[0] = (viv_word)_mm512_maskz_permutexvar_epi64(
        0xff, (__m512i)sources, (__m512i)viv_board_line_at(board, j).words[0]);
#else
#define VIV_SOURCE(i, w) board->slots[8 * j + ((first + direction * (VIV_LANES * (w) + (i))) & 7)]
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_word word = {VIV_EACH_LANE(VIV_SOURCE, w)};
        line.words[w] = word;
    }
#undef VIV_SOURCE
#endif
    return line;
}

VIV_STRUCT(viv_board_view) {
    viv_board_line lines[VIV_LINES + VIV_BOARD_SIDE];
};

VIV_FN void viv_board_open_view(viv_board_view *view, const viv_board *board, int height) {
    viv_board_line lines[VIV_LINES];
    VIV_EACH(j, VIV_LINES) {
        view->lines[j] = lines[j] = viv_board_line_at(board, j);
    }
    for (int y = 1; y < height; y += VIV_LINES) {
        VIV_EACH(j, VIV_LINES) {
            view->lines[y + VIV_LINES - 1 + j] = lines[j] = viv_board_line_below(lines[j]);
        }
    }
}

VIV_FN viv_board_line viv_board_view_line(const viv_board_view *view, int j, int dy) {
    return (view->lines + dy)[j];
}

VIV_FN bool viv_board_any(viv_word word) {
    return viv_any(word, UINT64_MAX);
}

VIV_FN int viv_board_own_y(int i) {
    return VIV_BOARD_SLOT(i);
}

VIV_FN uint64_t viv_board_own_row(const viv_board *board, int i) {
    return board->slots[i];
}

VIV_FN void viv_board_set_own_row(viv_board *board, int i, uint64_t cells) {
    board->slots[i] = cells;
}

VIV_FN uint64_t viv_board_row(const viv_board *board, int y) {
    return board->slots[VIV_BOARD_SLOT(y & 63)];
}

VIV_FN void viv_board_set_row(viv_board *board, int y, uint64_t cells) {
    board->slots[VIV_BOARD_SLOT(y & 63)] = cells;
}

VIV_FN uint64_t viv_board_sum_of_shares(uint64_t share) {
    return share;
}

VIV_FN uint64_t viv_board_or_of_shares(uint64_t share) {
    return share;
}

VIV_FN void viv_board_finish_writes(void) {}

VIV_FN int viv_board_count_bits(uint64_t bits) {
    return __builtin_popcountll(bits);
}

VIV_FN int viv_board_lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

VIV_FN uint64_t viv_board_reversed_bits(uint64_t bits) {
    bits = __builtin_bswap64(bits);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

#endif

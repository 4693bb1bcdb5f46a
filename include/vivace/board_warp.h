/* A board in the registers of one CUDA warp. docs/board.md is the manual.
 *
 * viv_warp_board has the operations of board.h, named viv_warp_step and so on. All 32 threads must
 * make each call together, with the same arguments, and all get the same answer.
 *
 * Thread t holds row 2t as line 0 and row 2t + 1 as line 1, each in two 32-bit words with columns
 * 0 to 31 first. Rows pass between threads by shuffles; there is no shared memory. */
#ifndef VIVACE_BOARD_WARP_H
#define VIVACE_BOARD_WARP_H

#include <vivace/board_types.h>
#include <vivace/kernel/word_cuda.h>

#include <vivace/kernel/circuit.h>

#define VIV_WHOLE_WARP 0xffffffffu

#define VIV_OP(name) viv_warp_##name
#define VIV_BOARD viv_warp_board
#define VIV_LINES 2
#define VIV_LINE_WORDS 2
#define VIV_OWN_ROWS 2
#define VIV_LONG_FN VIV_FN
#define VIV_EACH(i, count) VIV_UNROLLED for (int i = 0; i < (count); i++)
#define VIV_EACH_OWN_ROW(i) VIV_EACH(i, VIV_OWN_ROWS)

VIV_STRUCT(viv_warp_line) {
    viv_word words[VIV_LINE_WORDS];
};

/* One thread's share of a board. */
VIV_STRUCT(viv_warp_board) {
    viv_warp_line lines[VIV_LINES];
};

/* The thread's place in its warp, from 0 to 31. */
VIV_FN int viv_warp_lane(void) {
#ifdef __CUDACC__
    int lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#else
    return (int)((threadIdx.y * blockDim.x + threadIdx.x) % 32);
#endif
}

/* An index that is known only at run time would move the board from registers to memory. */
VIV_FN viv_warp_line viv_warp_line_at(const viv_warp_board *board, int j) {
    viv_warp_line line;
    VIV_EACH(w, VIV_LINE_WORDS) {
        viv_word even = board->lines[0].words[w];
        viv_word odd = board->lines[1].words[w];
        line.words[w] = j == 0 ? even : odd;
    }
    return line;
}

VIV_FN void viv_warp_set_line(viv_warp_board *board, int j, viv_warp_line line) {
    board->lines[j] = line;
}

VIV_FN viv_warp_line viv_warp_line_rotated(viv_warp_line line, int dx) {
    viv_word low = dx & 32 ? line.words[1] : line.words[0];
    viv_word high = dx & 32 ? line.words[0] : line.words[1];
    line.words[0] = __funnelshift_l(high, low, (unsigned)dx);
    line.words[1] = __funnelshift_l(low, high, (unsigned)dx);
    return line;
}

VIV_FN viv_warp_line viv_warp_line_of_lane(viv_warp_line line, int lane) {
    VIV_EACH(w, VIV_LINE_WORDS) {
        line.words[w] = __shfl_sync(VIV_WHOLE_WARP, line.words[w], lane & 31);
    }
    return line;
}

VIV_FN viv_warp_line viv_warp_line_above(viv_warp_line line) {
    return viv_warp_line_of_lane(line, viv_warp_lane() - 1);
}

VIV_FN viv_warp_line viv_warp_line_below(viv_warp_line line) {
    return viv_warp_line_of_lane(line, viv_warp_lane() + 1);
}

VIV_FN viv_warp_line viv_warp_line_gathered(const viv_warp_board *board, int j, int first,
                                            int direction) {
    return viv_warp_line_of_lane(viv_warp_line_at(board, j), first + direction * viv_warp_lane());
}

typedef viv_warp_board viv_warp_view;

VIV_FN void viv_warp_open_view(viv_warp_view *view, const viv_warp_board *board, int height) {
    (void)height;
    *view = *board;
}

VIV_FN viv_warp_line viv_warp_view_line(const viv_warp_view *view, int j, int dy) {
    return viv_warp_line_gathered(view, (j + dy) & 1, (j + dy) >> 1, 1);
}

VIV_FN bool viv_warp_any(viv_word word) {
    return __any_sync(VIV_WHOLE_WARP, word != 0);
}

VIV_FN int viv_warp_own_y(int i) {
    return 2 * viv_warp_lane() + i;
}

VIV_FN uint64_t viv_warp_joined(viv_warp_line line) {
    return (uint64_t)line.words[1] << 32 | line.words[0];
}

VIV_FN uint64_t viv_warp_own_row(const viv_warp_board *board, int i) {
    return viv_warp_joined(board->lines[i]);
}

VIV_FN void viv_warp_set_own_row(viv_warp_board *board, int i, uint64_t cells) {
    board->lines[i].words[0] = (viv_word)cells;
    board->lines[i].words[1] = (viv_word)(cells >> 32);
}

VIV_FN uint64_t viv_warp_row(const viv_warp_board *board, int y) {
    return viv_warp_joined(viv_warp_line_of_lane(viv_warp_line_at(board, y & 1), (y & 63) >> 1));
}

VIV_FN void viv_warp_set_row(viv_warp_board *board, int y, uint64_t cells) {
    VIV_EACH_OWN_ROW(i) {
        uint64_t old = viv_warp_own_row(board, i);
        viv_warp_set_own_row(board, i, viv_warp_own_y(i) == (y & 63) ? cells : old);
    }
}

VIV_FN uint64_t viv_warp_sum_of_shares(uint64_t share) {
    VIV_EACH(bit, 5) {
        share += __shfl_xor_sync(VIV_WHOLE_WARP, share, 1 << bit);
    }
    return share;
}

VIV_FN uint64_t viv_warp_or_of_shares(uint64_t share) {
    VIV_EACH(bit, 5) {
        share |= __shfl_xor_sync(VIV_WHOLE_WARP, share, 1 << bit);
    }
    return share;
}

VIV_FN void viv_warp_finish_writes(void) {
    __syncwarp();
}

VIV_FN int viv_warp_count_bits(uint64_t bits) {
    return __popcll(bits);
}

VIV_FN int viv_warp_lowest_bit(uint64_t bits) {
    return __ffsll((long long)bits) - 1;
}

VIV_FN uint64_t viv_warp_reversed_bits(uint64_t bits) {
    return (uint64_t)__brev((uint32_t)bits) << 32 | __brev((uint32_t)(bits >> 32));
}

/* From and to memory that the whole warp shares. */
VIV_FN void viv_warp_load(viv_warp_board *board, const viv_board *source) {
    VIV_EACH_OWN_ROW(i) {
        viv_warp_set_own_row(board, i, source->slots[VIV_BOARD_SLOT(viv_warp_own_y(i) & 63)]);
    }
}

VIV_FN void viv_warp_store(const viv_warp_board *board, viv_board *target) {
    VIV_EACH_OWN_ROW(i) {
        target->slots[VIV_BOARD_SLOT(viv_warp_own_y(i) & 63)] = viv_warp_own_row(board, i);
    }
    viv_warp_finish_writes();
}

#include <vivace/kernel/board_ops.h>

#endif

/* Every operation on a board, written once; docs/board.md says what each does. This file has no
 * guard, as each form includes it, and gets viv_board_step or viv_warp_step from VIV_OP(step).
 *
 * A board is VIV_LINES lines, and lane l of line j is row VIV_LINES * l + j. The rows above and
 * below a line's then lie in the lines before and after it, and only the outer two change lanes.
 *
 * A form defines the loops VIV_EACH and VIV_EACH_OWN_ROW, VIV_LONG_FN for functions that need not
 * be inlined, and these:
 *
 *   line, line_at, set_line         a line, as VIV_LINE_WORDS words
 *   line_rotated                    its cells moved right by dx, modulo 64
 *   line_above, line_below          in each lane, the lane before or after
 *   line_gathered                   in lane l, lane first + direction * l of line j
 *   view, open_view, view_line      line j of a board moved up by any dy below a given height
 *   any                             whether a word has a live cell, in any thread
 *   row, set_row                    as in the manual
 *   own_y, own_row, set_own_row     the VIV_OWN_ROWS rows that this thread holds
 *   sum_of_shares, or_of_shares     a value from each thread, combined
 *   finish_writes                   lets the threads see what each other wrote to memory
 *   count_bits, lowest_bit, reversed_bits */

#define VIV_LINE VIV_OP(line)

#include <vivace/kernel/board_logic.h>

#include <vivace/kernel/board_cells.h>

#include <vivace/kernel/board_moves.h>

#include <vivace/kernel/board_neighbours.h>

#include <vivace/kernel/board_offsets.h>

#undef VIV_OP
#undef VIV_BOARD
#undef VIV_LINE
#undef VIV_LINES
#undef VIV_LINE_WORDS
#undef VIV_OWN_ROWS
#undef VIV_LONG_FN
#undef VIV_EACH
#undef VIV_EACH_OWN_ROW

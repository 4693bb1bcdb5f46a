/* Boards to and from patterns, and so every file format. These need libvivace. */
#ifndef VIVACE_BOARD_PATTERN_H
#define VIVACE_BOARD_PATTERN_H

#include <vivace/board.h>
#include <vivace/states.h>

#include <stdio.h>

static inline viv_status viv_board_refuse(viv_error *error, viv_status code, const char *reason) {
    if (error != NULL) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", reason);
    }
    return code;
}

/* Cells keep their coordinates, modulo 64. Fails if the pattern is larger than the board, or has
 * another rule. Under LifeHistory or LifeSuper it takes the live cells, and fails for state 6. */
static inline viv_status viv_board_from_pattern(viv_board *board, const viv_pattern *pattern,
                                                viv_error *error) {
    viv_rect bounds = viv_pattern_bounds(pattern);
    if (bounds.width > VIV_BOARD_SIDE || bounds.height > VIV_BOARD_SIDE) {
        return viv_board_refuse(error, VIV_ERR_ARGUMENT,
                                "the pattern is larger than a board's 64x64 cells");
    }
    bool has_boundary = false;
    viv_status status = viv_pattern_has_boundary(&has_boundary, pattern, NULL, error);
    if (status != VIV_OK) {
        return status;
    }
    viv_rule rule = viv_rule_with_marks(viv_pattern_header(pattern)->rule, VIV_NO_MARKS);
    if (has_boundary || !viv_rule_equal(rule, viv_rule_life())) {
        return viv_board_refuse(error, VIV_ERR_UNSUPPORTED,
                                "the pattern's rule is not B3/S23, the only one that a board runs");
    }
    uint64_t rows[VIV_BOARD_SIDE] = {0};
    viv_bitmap bitmap = {bounds, 1, rows};
    viv_pattern_read(pattern, &bitmap);
    viv_board_from_rows(board, rows);
    viv_board_move(board, (int)(bounds.x & 63), (int)(bounds.y & 63));
    return VIV_OK;
}

/* The cells from -32 to 31, on the plane or on the 64x64 torus. */
static inline viv_status viv_board_to_pattern(const viv_board *board, bool on_torus,
                                              viv_pattern **pattern, viv_error *error) {
    viv_board from_corner = *board;
    viv_board_move(&from_corner, 32, 32);
    uint64_t rows[VIV_BOARD_SIDE];
    viv_board_to_rows(&from_corner, rows);
    const viv_grid plane = {VIV_GRID_PLANE, 0, 0, 0, false};
    const viv_grid torus = {VIV_GRID_TORUS, VIV_BOARD_SIDE, VIV_BOARD_SIDE, 0, false};
    viv_bitmap bitmap = {viv_grid_area(torus), 1, rows};
    viv_header header = {viv_rule_life(), on_torus ? torus : plane, 0, true, NULL, NULL, NULL};
    return viv_pattern_from_bitmap(pattern, &bitmap, &header, error);
}

#endif

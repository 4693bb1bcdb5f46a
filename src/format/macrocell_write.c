/* Writing Golly's macrocell format, without expanding what the pattern shares.
 *
 * The format's squares are aligned to the origin, so each is a window on the pattern. A window on
 * the same nodes is written once, and so is a line that has the same content as another. The tables
 * that tell this are only caches: when memory is short,
 * some lines are written twice, and the file holds the same cells. */
#include "base/error.h"
#include "base/table.h"
#include "format/dots.h"
#include "format/inline_rule.h"
#include "format/writer.h"
#include "pattern/stack.h"
#include "pattern/states.h"
#include "rule/rule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_LEVEL = 3,
    SMALLEST_ROOT = 4,
    /* So many different small squares come from a soup, and are not worth remembering. */
    MOST_SMALL_SQUARES = 1 << 19,
    /* Each time that the table of windows is emptied, shared nodes are walked again. */
    MOST_TIMES_EMPTIED = 256,
    LONGEST_LINE = 128
};

typedef struct encoder {
    viv_writer *writer;
    viv_table windows, blocks, small_branches, branches;
    viv_account for_windows, for_lines;
    bool has_states; /* the leaves are 2x2 states, as Golly's multi-state algorithms need */
    int plane_count;
    viv_window_parents *parents; /* for each plane */
    int times_emptied;
    uint32_t lines;
} encoder;

/* Gives the number of the line with this key. For a new key that is the next number, and `*is_new`
 * is set. A caller that knows the key to be new may set it beforehand. */
static viv_status number_line(encoder *state, viv_table *table, const uint64_t *key, uint64_t *line,
                              bool *is_new) {
    *is_new = *is_new || !viv_table_find(table, key, table->key_words, line, sizeof *line);
    if (!*is_new) {
        return VIV_OK;
    }
    if (state->lines == UINT32_MAX - 1) {
        return VIV_FAIL(state->writer->error, VIV_ERR_LIMIT, "the pattern has over 2^32 nodes");
    }
    *line = ++state->lines;
    if (table == &state->branches || table->count < MOST_SMALL_SQUARES) {
        viv_table_add(table, key, table->key_words, line, NULL);
    }
    return VIV_OK;
}

static viv_status write_block(encoder *state, uint64_t cells, uint64_t *line) {
    bool is_new = false;
    *line = 0;
    VIV_TRY(cells == 0 ? VIV_OK : number_line(state, &state->blocks, &cells, line, &is_new));
    if (is_new) {
        viv_sink *sink = &state->writer->sink;
        char dots[64];
        viv_dots_spell(dots, cells, '*');
        char *text = viv_sink_room(sink, LONGEST_LINE);
        for (const char *row = dots; cells != 0; cells >>= 8, row += 8) {
            memcpy(text, row, 8);
            text += 63 - __builtin_clzll((cells & 0xff) << 1 | 1);
            *text++ = '$';
        }
        *text++ = '\n';
        sink->at = text;
    }
    return VIV_OK;
}

static void put_node(encoder *state, int level, const uint64_t children[4]) {
    viv_sink *sink = &state->writer->sink;
    char *text = viv_put_integer(viv_sink_room(sink, LONGEST_LINE), level);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        *text++ = ' ';
        text = viv_put_integer(text, (int64_t)children[quadrant]);
    }
    *text++ = '\n';
    sink->at = text;
}

static viv_status write_branch(encoder *state, int level, const uint64_t children[4],
                               uint64_t *line) {
    uint64_t key[2] = {children[0] << 32 | children[1], children[2] << 32 | children[3]};
    viv_table *table = level < VIV_TILE_LEVEL ? &state->small_branches : &state->branches;
    *line = 0;
    if ((key[0] | key[1]) == 0) {
        return VIV_OK;
    }
    /* The last line has no parent yet. */
    bool is_new = children[0] == state->lines || children[1] == state->lines ||
                  children[2] == state->lines || children[3] == state->lines;
    VIV_TRY(number_line(state, table, key, line, &is_new));
    if (is_new) {
        put_node(state, level, children);
    }
    return VIV_OK;
}

/* Writes a square no larger than a tile, whose top-left 8x8 block is the given one. */
static viv_status write_square(encoder *state, const uint64_t *blocks, int level, uint64_t *line) {
    if (level == BLOCK_LEVEL) {
        return write_block(state, *blocks, line);
    }
    uint64_t children[4];
    for (int quadrant = 0, half = 1 << (level - 1 - BLOCK_LEVEL); quadrant < 4; quadrant++) {
        int first = (quadrant % 2 + quadrant / 2 * 8) * half;
        VIV_TRY(write_square(state, blocks + first, level - 1, &children[quadrant]));
    }
    return write_branch(state, level, children, line);
}

/* Cuts a window of a tile's size into 8x8 blocks, which are soon to be looked up. */
static void read_blocks(const encoder *state, const viv_window *view, uint64_t blocks[64]) {
    memset(blocks, 0, 64 * sizeof *blocks);
    uint64_t rows[VIV_TILE_SIDE];
    viv_window_read(view, rows);
    for (uint64_t y = 0; y < VIV_TILE_SIDE; y++) {
        uint64_t cells = rows[y];
        for (uint64_t *block = blocks + y / 8 * 8; cells != 0; cells >>= 8) {
            *block++ |= (cells & 0xff) << y % 8 * 8;
        }
    }
    for (int i = 0; i < 64; i++) {
        if (blocks[i] != 0) {
            viv_table_prefetch(&state->blocks, &blocks[i], 1);
        }
    }
}

/* Writes a square of a tile's states, which starts at `cells`. */
static viv_status write_states(encoder *state, const uint8_t *cells, int level, uint64_t *line) {
    uint64_t children[4];
    for (int quadrant = 0, half = 1 << (level - 1); quadrant < 4; quadrant++) {
        int first = (quadrant % 2 + quadrant / 2 * VIV_TILE_SIDE) * half;
        children[quadrant] = cells[first];
        VIV_TRY(level > 1 ? write_states(state, cells + first, level - 1, &children[quadrant])
                          : VIV_OK);
    }
    if (level > 1) {
        return write_branch(state, level, children, line);
    }
    uint64_t key = children[0] << 24 | children[1] << 16 | children[2] << 8 | children[3];
    bool is_new = false;
    *line = 0;
    VIV_TRY(key == 0 ? VIV_OK : number_line(state, &state->blocks, &key, line, &is_new));
    if (is_new) {
        put_node(state, level, children);
    }
    return VIV_OK;
}

/* Writes the top-left square of a tile. It is kept apart so that the walk's frames stay small. */
__attribute__((noinline)) static viv_status write_tile(encoder *state, const viv_stack *view,
                                                       int level, uint64_t *line) {
    if (!state->has_states) {
        uint64_t blocks[64];
        read_blocks(state, view->planes, blocks);
        return write_square(state, blocks, level, line);
    }
    const viv_rect area = {0, 0, VIV_TILE_SIDE, VIV_TILE_SIDE};
    uint8_t cells[VIV_TILE_SIDE * VIV_TILE_SIDE] = {0};
    for (int plane = 0; plane < view->count; plane++) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_window_read(&view->planes[plane], rows);
        viv_states_add_plane(&(viv_states){area, VIV_TILE_SIDE, cells},
                             &(viv_bitmap){area, 1, rows}, area, plane,
                             viv_rule_marks(state->writer->header->rule) != VIV_NO_MARKS);
    }
    return write_states(state, cells, level, line);
}

static viv_status write_window(encoder *state, const viv_stack *view, uint64_t *line) {
    const size_t words = state->windows.key_words;
    const int level = view->planes[0].level;
    uint64_t key[VIV_STACK_KEY_WORDS];
    *line = 0;
    if (!viv_stack_key(view, key) ||
        viv_table_find(&state->windows, key, words, line, sizeof *line)) {
        return VIV_OK;
    }
    VIV_TRY(viv_sink_check(&state->writer->sink, state->writer->error));
    if (level == VIV_TILE_LEVEL) {
        VIV_TRY(write_tile(state, view, level, line));
    } else {
        uint64_t children[4];
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            viv_stack inner;
            viv_stack_quadrant(&inner, view, quadrant);
            VIV_TRY(write_window(state, &inner, &children[quadrant]));
        }
        VIV_TRY(write_branch(state, level, children, line));
    }
    viv_status status = viv_table_add(&state->windows, key, words, line, state->writer->error);
    if (status == VIV_ERR_MEMORY && ++state->times_emptied < MOST_TIMES_EMPTIED) {
        viv_table_free(&state->windows);
        return VIV_OK;
    }
    return status;
}

typedef struct square {
    viv_i128 x, y;
    int level;
} square;

/* The format's root of a level starts at (-half, 1 - half). */
static square root_around(viv_rect bounds) {
    int64_t half = viv_max(viv_max(-bounds.x, bounds.x + bounds.width),
                           viv_max(1 - bounds.y, bounds.y + bounds.height - 1));
    int level = SMALLEST_ROOT;
    while (INT64_C(1) << (level - 1) < half) {
        level++;
    }
    viv_i128 corner = -((viv_i128)1 << (level - 1));
    return (square){corner, corner + 1, level};
}

/* Writes the cells of the pattern that lie in the square. */
static viv_status write_tree(encoder *state, const viv_pattern *pattern, square wanted,
                             uint64_t *line) {
    viv_stack view;
    viv_stack_of(&view, viv_pattern_tree(pattern), state->plane_count, wanted.x, wanted.y,
                 (int)viv_max(wanted.level, VIV_TILE_LEVEL), state->parents);
    return wanted.level >= VIV_TILE_LEVEL ? write_window(state, &view, line)
                                          : write_tile(state, &view, wanted.level, line);
}

/* Gives the part of the bounding box that the square covers. */
static viv_rect area_of(const encoder *state, square part) {
    viv_rect bounds = state->writer->bounds;
    viv_i128 side = (viv_i128)1 << part.level;
    viv_i128 left = part.x;
    viv_i128 top = part.y;
    viv_i128 right = left + side < bounds.x + bounds.width ? left + side : bounds.x + bounds.width;
    viv_i128 bottom = top + side < bounds.y + bounds.height ? top + side : bounds.y + bounds.height;
    left = left > bounds.x ? left : bounds.x;
    top = top > bounds.y ? top : bounds.y;
    return left < right && top < bottom
               ? (viv_rect){(int64_t)left, (int64_t)top, (int64_t)(right - left),
                            (int64_t)(bottom - top)}
               : (viv_rect){0};
}

/* Writes the square from one pattern if that fits the memory budget, and else by quadrants. */
static viv_status write_in_parts(encoder *state, square whole, uint64_t *line) {
    viv_rect area = area_of(state, whole);
    viv_pattern *part = NULL;
    *line = 0;
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    VIV_TRY(viv_writer_try_part(state->writer, area, whole.level > VIV_TILE_LEVEL, &part));
    if (part != NULL) {
        viv_status status = write_tree(state, part, whole, line);
        viv_table_free(&state->windows); /* Its keys are the addresses of the part's nodes. */
        state->times_emptied = 0;
        viv_pattern_free(part);
        return status;
    }
    uint64_t half = UINT64_C(1) << (whole.level - 1);
    uint64_t children[4];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        square child = {whole.x + (quadrant & 1 ? half : 0), whole.y + (quadrant & 2 ? half : 0),
                        whole.level - 1};
        VIV_TRY(write_in_parts(state, child, &children[quadrant]));
    }
    return write_branch(state, whole.level, children, line);
}

viv_status viv_write_macrocell(viv_writer *writer) {
    const viv_header *header = writer->header;
    char rule[VIV_RULE_TEXT_SIZE];
    viv_sink_print(&writer->sink, "[M2] (vivace %s)\n#R %s\n", viv_version(),
                   viv_rule_text(header->rule, header->grid, rule));
    if (header->generation > 0) {
        viv_sink_print(&writer->sink, "#G %" PRIu64 "\n", header->generation);
    }
    viv_notes_write(&writer->sink, header, (viv_note_marks){"#N", "#O", "#C"});
    viv_write_inline_rule(&writer->sink, header->rule, VIV_RULE_LINE_MARK);

    encoder state = {.writer = writer, .for_windows = viv_account_of(&writer->sink.limits)};
    state.has_states = !viv_rule_is_two_state(header->rule);
    state.plane_count = viv_count_planes(header->rule);
    state.parents = malloc((size_t)state.plane_count * sizeof *state.parents);
    if (state.parents == NULL) {
        return VIV_FAIL_MEMORY(writer->error);
    }
    /* The tables of lines stay to the end, so they must leave room for windows and parts. */
    state.for_lines = state.for_windows;
    state.for_lines.limit = viv_account_room(&state.for_windows) / 4;
    state.for_windows.limit -= state.for_lines.limit;
    state.windows =
        viv_table_of(4 * (size_t)state.plane_count, sizeof(uint64_t), &state.for_windows);
    state.blocks = viv_table_of(1, sizeof(uint64_t), &state.for_lines);
    state.small_branches = viv_table_of(2, sizeof(uint64_t), &state.for_lines);
    state.branches = viv_table_of(2, sizeof(uint64_t), &state.for_lines);

    const viv_pattern *whole = writer->cells->whole;
    square root = root_around(writer->bounds);
    uint64_t line = 0;
    viv_status status = whole != NULL ? write_tree(&state, whole, root, &line)
                                      : write_in_parts(&state, root, &line);
    free(state.parents);
    viv_table_free(&state.windows);
    viv_table_free(&state.blocks);
    viv_table_free(&state.small_branches);
    viv_table_free(&state.branches);
    return status;
}

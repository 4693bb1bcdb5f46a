/* Reading, editing and measuring a lattice. Compiled once for each instruction set.
 *
 * layout.h says what a row of words holds. A "line" is the same row in plain order: bit i of a
 * lane of its word k is that lane's column 64 k + i. 64x64 transposes, in all lanes at once, turn
 * one into the other. A part that is at most 64 cells wide needs no transposes; see columns.h. */
#include "engine/dense/columns.h"
#include "engine/dense/strips.h"
#include "engine/fingerprint.h"
#include "pattern/bits.h"

#include <string.h>

static void row_to_line(const viv_dense_layout *layout, const viv_word *row, viv_word *line) {
    int64_t columns = layout->columns;
    if (columns == 1) {
        line[0] = row[0];
        return;
    }
    memset(line, 0, (size_t)(columns + 1) * sizeof *line);
    for (int64_t first = 0; first < columns; first += 64) {
        viv_word square[64];
        for (int64_t i = 0; i < 64; i++) {
            square[i] = first + i < columns ? row[first + i] : VIV_SPLAT(0);
        }
        viv_transpose(square);
        for (int block = 0; block < 64; block++) {
            int64_t x = viv_piece_start(block, columns, layout->overlapping_blocks) + first;
            line[x >> 6] |= square[block] << (x & 63);
            line[(x >> 6) + 1] |= square[block] >> 1 >> (63 - (x & 63));
        }
    }
}

static void line_to_row(const viv_dense_lattice *lattice, const viv_word *line, viv_word *row) {
    const viv_dense_layout *layout = &lattice->layout;
    int64_t columns = layout->columns;
    row[0] = line[0] & viv_mask_word(&lattice->masks.blocks);
    for (int64_t first = 0; first < columns && columns > 1; first += 64) {
        viv_word square[64];
        for (int block = 0; block < 64; block++) {
            int64_t x = viv_piece_start(block, columns, layout->overlapping_blocks) + first;
            square[block] = line[x >> 6] >> (x & 63) | line[(x >> 6) + 1] << 1 << (63 - (x & 63));
        }
        viv_transpose(square);
        for (int64_t i = 0; i < viv_min(64, columns - first); i++) {
            row[first + i] = square[i];
        }
    }
    viv_fill_ghosts(lattice, row, 0, 1);
}

/* Copies the words that hold `count` bits from `first_bit` between one lane and plain memory. */
VIV_FN void copy_lane(uint64_t *to, int64_t to_step, const uint64_t *from, int64_t from_step,
                      int64_t first_bit, int64_t count) {
    for (int64_t i = first_bit >> 6; i <= (first_bit + count - 1) >> 6; i++) {
        to[i * to_step] = from[i * from_step];
    }
}

/* This says what each lane of a row of words holds: a row of a lane's part, or nothing. */
typedef struct row_contents {
    const viv_lane_part *parts[VIV_LANES];
    int64_t rows[VIV_LANES];
} row_contents;

static bool covers_all(const row_contents *contents) {
    bool all = true;
    for (int lane = 0; lane < VIV_LANES; lane++) {
        const viv_lane_part *own = contents->parts[lane];
        all &= own != NULL && own->cells.width == own->lane.width;
    }
    return all;
}

static bool keeps_old_cells(const viv_dense_transfer *job, const row_contents *contents) {
    return !job->edits || job->mode != VIV_BLIT_SET || !covers_all(contents);
}

static void transfer_row(const viv_dense_transfer *job, viv_word *row,
                         const row_contents *contents) {
    const viv_bitmap *bitmap = job->bitmap;
    viv_word *line = job->lattice->scratch[0];
    uint64_t *plain = job->lattice->scratch[1];
    bool keeps = keeps_old_cells(job, contents);
    if (keeps) {
        row_to_line(&job->lattice->layout, row, line);
    }
    for (int lane = 0; lane < VIV_LANES; lane++) {
        const viv_lane_part *own = contents->parts[lane];
        if (own == NULL) {
            continue;
        }
        int64_t x = own->cells.x - own->lane.x;
        int64_t column = own->cells.x - bitmap->area.x;
        uint64_t *words = viv_bitmap_row(bitmap, own->lane.y + contents->rows[lane]);
        if (keeps) {
            copy_lane(plain, 1, (uint64_t *)line + lane, VIV_LANES, x, own->cells.width);
        }
        if (job->edits) {
            viv_bits_copy(plain, x, words, column, own->cells.width, job->mode);
            copy_lane((uint64_t *)line + lane, VIV_LANES, plain, 1, x, own->cells.width);
        } else {
            viv_bits_copy(words, column, plain, x, own->cells.width, VIV_BLIT_SET);
        }
    }
    if (job->edits) {
        line_to_row(job->lattice, line, row);
    }
}

static void transfer_all_lanes(const viv_dense_transfer *job, viv_rect rows) {
    for (int64_t row = rows.y; row < rows.y + rows.height; row++) {
        row_contents contents;
        bool any = false;
        for (int lane = 0; lane < VIV_LANES; lane++) {
            bool has_row = viv_part_has_row(&job->parts[lane], row);
            contents.parts[lane] = has_row ? &job->parts[lane] : NULL;
            contents.rows[lane] = row;
            any |= has_row;
        }
        if (any) {
            transfer_row(job, viv_dense_lattice_row(job->lattice, row), &contents);
        }
    }
}

/* Gathers several rows of one lane into the lanes of a spare row, so that they share a transpose.
 */
static void transfer_one_lane(const viv_dense_transfer *job, int lane) {
    const viv_dense_lattice *lattice = job->lattice;
    const viv_lane_part *own = &job->parts[lane];
    const int64_t row_bits = lattice->layout.columns * 64;
    viv_word *spare = (viv_word *)lattice->scratch[2] + 1;
    int64_t first = own->cells.y - own->lane.y;
    for (int64_t left = own->cells.height; left > 0; left -= VIV_LANES, first += VIV_LANES) {
        row_contents contents;
        int count = (int)viv_min(left, VIV_LANES);
        for (int i = 0; i < VIV_LANES; i++) {
            contents.parts[i] = i < count ? own : NULL;
            contents.rows[i] = first + i;
        }
        for (int i = 0; i < count && keeps_old_cells(job, &contents); i++) {
            copy_lane((uint64_t *)spare + i, VIV_LANES,
                      (uint64_t *)viv_dense_lattice_row(lattice, first + i) + lane, VIV_LANES, 0,
                      row_bits);
        }
        transfer_row(job, spare, &contents);
        for (int i = 0; i < count && job->edits; i++) {
            copy_lane((uint64_t *)viv_dense_lattice_row(lattice, first + i) + lane, VIV_LANES,
                      (uint64_t *)spare + i, VIV_LANES, 0, row_bits);
        }
    }
    for (int64_t i = 0; i < own->cells.height && job->edits; i++) {
        viv_fill_ghosts(lattice, viv_dense_lattice_row(lattice, own->cells.y - own->lane.y + i), 0,
                        1);
    }
}

static void transfer(viv_dense_transfer *job, viv_rect part) {
    viv_rect rows = {0}; /* `y` and `height` give the rows of words that any lane needs */
    int64_t lane_rows = 0;
    for (int lane = 0; lane < VIV_LANES; lane++) {
        viv_rect area = viv_lane_area(&job->lattice->layout, lane);
        viv_rect cells = viv_rect_intersect(area, part);
        job->parts[lane] = (viv_lane_part){area, cells};
        rows = viv_rect_join(rows, (viv_rect){0, cells.y - area.y, 1, cells.height});
        lane_rows += cells.height;
    }
    if (part.width <= 64 && job->lattice->layout.columns > 1) {
        viv_transfer_columns(job, rows);
    } else if (2 * lane_rows > rows.height * VIV_LANES) {
        transfer_all_lanes(job, rows);
    } else {
        for (int lane = 0; lane < VIV_LANES; lane++) {
            transfer_one_lane(job, lane);
        }
    }
}

static void read_cells(viv_dense_lattice *lattice, viv_bitmap *bitmap, viv_rect part) {
    transfer(&(viv_dense_transfer){lattice, bitmap}, part);
}

static void blit_cells(viv_dense_lattice *lattice, const viv_bitmap *bitmap, viv_rect part,
                       viv_blit_mode mode) {
    transfer(&(viv_dense_transfer){lattice, bitmap, true, mode}, part);
}

VIV_FN uint64_t lane_of(viv_word word, int lane) {
    uint64_t lanes[VIV_LANES];
    memcpy(lanes, &word, sizeof word);
    return lanes[lane];
}

static viv_rect find_bounds(viv_dense_lattice *lattice) {
    const viv_dense_layout *layout = &lattice->layout;
    int64_t columns = layout->columns;
    viv_word *all_rows = lattice->scratch[1];
    memset(all_rows, 0, (size_t)columns * sizeof *all_rows);
    /* In each lane, these count the rows above its first live cell and below its last. */
    viv_word seen = VIV_SPLAT(0);
    viv_word above = VIV_SPLAT(0);
    viv_word below = VIV_SPLAT(0);
    for (int64_t row = 0; row < layout->rows; row++) {
        const viv_word *words = viv_dense_lattice_row(lattice, row);
        viv_word any = VIV_SPLAT(0);
        for (int64_t x = 0; x < columns; x++) {
            any |= words[x];
            all_rows[x] |= words[x];
        }
        viv_word live = (any | (0 - any)) >> 63;
        seen |= live;
        above += seen ^ 1;
        below = (below + 1) & (live - 1);
    }

    viv_word *line = lattice->scratch[0];
    uint64_t *plain = lattice->scratch[1];
    row_to_line(layout, all_rows, line);
    viv_rect bounds = {0};
    for (int lane = 0; lane < VIV_LANES; lane++) {
        int64_t first = 0;
        int64_t last = 0;
        copy_lane(plain, 1, (uint64_t *)line + lane, VIV_LANES, 0, layout->lane_width);
        if (viv_bits_extent(plain, layout->lane_width, &first, &last)) {
            viv_rect area = viv_lane_area(layout, lane);
            int64_t top = (int64_t)lane_of(above, lane);
            int64_t height = layout->rows - top - (int64_t)lane_of(below, lane);
            bounds = viv_rect_join(
                bounds, (viv_rect){area.x + first, area.y + top, last - first + 1, height});
        }
    }
    return bounds;
}

/* Counts the live cells in each lane of `count` words, among the bits that are `wanted`. */
VIV_FN viv_word count_words(const viv_word *words, int64_t count, viv_word wanted) {
    const int64_t words_per_byte = 31; /* each adds up to 8 to a byte */
    const uint64_t even_bytes = UINT64_C(0x00ff00ff00ff00ff);
    viv_word total = VIV_SPLAT(0);
    for (int64_t first = 0; first < count; first += words_per_byte) {
        viv_word sums = VIV_SPLAT(0);
        for (int64_t x = first; x < viv_min(count, first + words_per_byte); x++) {
            viv_word word = words[x] & wanted;
            VIV_COUNT_BITS_BY_BYTE(word);
            sums += word;
        }
        sums = (sums & even_bytes) + (sums >> 8 & even_bytes);
        sums += sums >> 16;
        total += (sums + (sums >> 32)) & 0xffff;
    }
    return total;
}

static uint64_t count_population(viv_dense_lattice *lattice) {
    const viv_dense_layout *layout = &lattice->layout;
    viv_word total = VIV_SPLAT(0);
    for (int64_t row = 0; row < layout->rows; row++) {
        const viv_word *words = viv_dense_lattice_row(lattice, row);
        viv_word last =
            words[layout->columns - 1] & ~viv_mask_word(&lattice->masks.repeated_last_column);
        viv_word wanted = row + 1 < layout->rows
                              ? VIV_SPLAT(1)
                              : ~viv_mask_word(&lattice->masks.repeated_last_row);
        total += count_words(words, layout->columns - 1, wanted) + count_words(&last, 1, wanted);
    }
    uint64_t population = 0;
    for (int lane = 0; lane < VIV_LANES; lane++) {
        population += lane_of(total, lane);
    }
    return population;
}

static uint64_t fingerprint(const viv_dense_lattice *lattice) {
    uint64_t hash = 0;
    for (int64_t row = 0; row < lattice->layout.rows; row++) {
        hash = viv_hash_words(hash, (const uint64_t *)viv_dense_lattice_row(lattice, row),
                              (size_t)lattice->layout.columns * VIV_LANES);
    }
    return hash;
}

const viv_dense_access VIV_FOR_THIS_CPU(viv_dense_access) = {read_cells, blit_cells, find_bounds,
                                                             count_population, fingerprint};
const viv_dense_access VIV_FOR_THIS_CPU(viv_strip_access) = {
    viv_read_strips, viv_blit_strips, viv_strip_bounds, count_population, fingerprint};

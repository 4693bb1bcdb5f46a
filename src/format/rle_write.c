/* Writing RLE.
 *
 * A run ends at each edge, where a cell differs from the one before it. The text of the runs that
 * lie wholly within the eight cells from an edge comes from a table, so a dense pattern takes one
 * step for every four or five runs. Text is made without line ends, and then cut into lines.
 * Cells with more states are taken one at a time. */
#include "base/error.h"
#include "format/inline_rule.h"
#include "format/pen.h"
#include "format/rle.h"
#include "format/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_LENGTH = 70,
    TEXT_SIZE = 1 << 13,
    /* This is room for all the runs of one word, even if two are as long as runs can be. */
    TEXT_MARGIN = 1 << 12,
    SHORT_RUNS = 100
};

typedef struct snippet {
    char text[8];
    uint8_t length;
    uint8_t last_edge;
} snippet;

typedef struct encoder {
    viv_writer *writer;
    int64_t y; /* the row that the text has reached */
    char *end;
    snippet runs[SHORT_RUNS][2]; /* by length, and by whether they live */
    snippet spans[256];          /* bit 0 is the first cell, and bit i an edge i cells later */
    char text[TEXT_SIZE + TEXT_MARGIN];
} encoder;

static char *spell_run(char *text, uint64_t length, char letter) {
    text = length > 1 ? viv_put_integer(text, (int64_t)length) : text;
    *text = letter;
    return text + (length > 0);
}

static void make_tables(encoder *state) {
    for (unsigned length = 0; length < SHORT_RUNS; length++) {
        for (int alive = 0; alive < 2; alive++) {
            snippet *run = &state->runs[length][alive];
            run->length = (uint8_t)(spell_run(run->text, length, "bo"[alive]) - run->text);
        }
    }
    for (unsigned index = 0; index < 256; index++) {
        snippet *span = &state->spans[index];
        char *end = span->text;
        unsigned alive = index & 1;
        for (uint8_t edge = 1; edge < 8; edge++) {
            if (index >> edge & 1) {
                end = spell_run(end, (uint64_t)(edge - span->last_edge), "bo"[alive]);
                span->last_edge = edge;
                alive ^= 1;
            }
        }
        span->length = (uint8_t)(end - span->text);
    }
}

static char *put_snippet(char *text, const snippet *piece) {
    size_t length = piece->length;
    memcpy(text, piece->text, sizeof piece->text);
    return text + length;
}

static char *put_long_run(char *text, uint64_t length, uint64_t alive) {
    for (; alive && length > VIV_LONGEST_LIVE_RUN; length -= VIV_LONGEST_LIVE_RUN) {
        text = spell_run(text, VIV_LONGEST_LIVE_RUN, 'o');
    }
    return spell_run(text, length, "bo"[alive]);
}

static char *put_run(const encoder *state, char *text, uint64_t length, uint64_t alive) {
    return length < SHORT_RUNS ? put_snippet(text, &state->runs[length][alive])
                               : put_long_run(text, length, alive);
}

/* Tells whether a run goes on after this character, which is a digit or the first of two letters.
 */
static bool continues_run(char character) {
    return viv_is_digit(character) || character >= 'p';
}

/* Sends out full lines, and returns the text's new end. No run is split. */
static char *send_lines(encoder *state, const char *end) {
    viv_sink *sink = &state->writer->sink;
    char *to = viv_sink_room(sink, 2 * sizeof state->text);
    const char *from = state->text;
    while (end - from > LINE_LENGTH) {
        size_t length = LINE_LENGTH - continues_run(from[LINE_LENGTH - 1]);
        while (continues_run(from[length - 1])) {
            length--;
        }
        memcpy(to, from, LINE_LENGTH);
        to[length] = '\n';
        to += length + 1;
        from += length;
    }
    sink->at = to;
    memmove(state->text, from, (size_t)(end - from));
    return state->text + (end - from);
}

static viv_status encode_row(void *context, const viv_band *band, int row) {
    encoder *state = context;
    int64_t y = viv_band_row_y(band, row);
    char *text = spell_run(state->end, (uint64_t)(y - state->y), '$');
    state->y = y;
    uint64_t run_start = (uint64_t)state->writer->bounds.x;
    uint64_t reached = 0; /* the end of the last tile */
    uint64_t alive = 0;   /* its last cell */
    for (size_t i = 0; i < band->count; i++) {
        uint64_t x = (uint64_t)band->tiles[i].x;
        uint64_t cells = band->tiles[i].leaf->rows[row];
        if (x != reached && alive) {
            text = put_run(state, text, reached - run_start, 1);
            run_start = reached;
            alive = 0;
        }
        for (uint64_t edges = cells ^ (cells << 1 | alive); edges != 0;) {
            int at = __builtin_ctzll(edges);
            uint64_t first = cells >> at & 1;
            const snippet *span = &state->spans[(edges >> at & 0xfe) | first];
            text = put_run(state, text, x + (uint64_t)at - run_start, first ^ 1);
            run_start = x + (uint64_t)at + span->last_edge;
            text = put_snippet(text, span);
            edges &= ~UINT64_C(0xff) << at;
        }
        alive = cells >> 63;
        reached = x + VIV_TILE_SIDE;
        text = text < state->text + TEXT_SIZE ? text : send_lines(state, text);
    }
    state->end = alive ? put_run(state, text, reached - run_start, 1) : text;
    return VIV_OK;
}

/* The states are '.', A to X, and then pA to yO. */
static char *put_state_run(encoder *state, char *text, uint64_t length, unsigned value) {
    const unsigned letters = 24;
    while (length > 0) {
        uint64_t part = value != 0 && length > VIV_LONGEST_LIVE_RUN ? VIV_LONGEST_LIVE_RUN : length;
        if (value > letters) {
            text = spell_run(text, part, (char)('p' + (value - 1) / letters - 1));
        }
        text = spell_run(text, value > letters ? 1 : part,
                         (char)(value == 0 ? '.' : 'A' + (value - 1) % letters));
        text = text < state->text + TEXT_SIZE ? text : send_lines(state, text);
        length -= part;
    }
    return text;
}

static viv_status encode_state_row(void *context, const viv_band *band, int row,
                                   const uint8_t *cells) {
    encoder *state = context;
    int64_t y = viv_band_row_y(band, row);
    char *text = spell_run(state->end, (uint64_t)(y - state->y), '$');
    state->y = y;
    uint64_t run_start = (uint64_t)state->writer->bounds.x;
    uint64_t reached = 0; /* the end of the last tile */
    unsigned value = 0;
    for (size_t i = 0; i < band->count; i++) {
        uint64_t x = (uint64_t)band->tiles[i].x;
        if (x != reached && value != 0) {
            text = put_state_run(state, text, reached - run_start, value);
            run_start = reached;
            value = 0;
        }
        for (reached = x + VIV_TILE_SIDE; x != reached; x++, cells++) {
            if (*cells != value) {
                text = put_state_run(state, text, x - run_start, value);
                run_start = x;
                value = *cells;
            }
        }
    }
    state->end = put_state_run(state, text, value != 0 ? reached - run_start : 0, value);
    return VIV_OK;
}

viv_status viv_rle_body(char **body, const viv_cells *cells, viv_error *error) {
    const size_t longest_run = sizeof "9223372036854775807$";
    char *text = *body = malloc(3 * longest_run * cells->count + sizeof "!");
    if (text == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_point corner = viv_corner_of(viv_cells_bounds(cells));
    viv_point next = corner; /* the cell after the last run */
    for (size_t i = 0; i < cells->count;) {
        viv_point first = cells->at[i];
        text = spell_run(text, (uint64_t)(first.y - next.y), '$');
        text = spell_run(text, (uint64_t)(first.x - (first.y > next.y ? corner.x : next.x)), 'b');
        for (next = first; i < cells->count && !viv_point_before(next, cells->at[i]); i++) {
            next.x++;
        }
        text = spell_run(text, (uint64_t)(next.x - first.x), 'o');
    }
    memcpy(text, "!", sizeof "!");
    return VIV_OK;
}

static void write_header(viv_writer *writer) {
    const viv_header *header = writer->header;
    viv_rect bounds = writer->bounds;
    bool centred = header->grid.kind != VIV_GRID_PLANE;
    bool in_default_place = bounds.x == (centred ? -(bounds.width / 2) : 0) &&
                            bounds.y == (centred ? -(bounds.height / 2) : 0);
    /* Golly looks for this on the first line only. */
    if (header->placed || !in_default_place || header->generation > 0) {
        viv_sink_print(&writer->sink, "#CXRLE Pos=%" PRId64 ",%" PRId64, bounds.x, bounds.y);
        if (header->generation > 0) {
            viv_sink_print(&writer->sink, " Gen=%" PRIu64, header->generation);
        }
        viv_sink_print(&writer->sink, "\n");
    }
    viv_notes_write(&writer->sink, header, (viv_note_marks){"#N", "#O", "#C"});
    char rule[VIV_RULE_TEXT_SIZE];
    viv_sink_print(&writer->sink, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n", bounds.width,
                   bounds.height, viv_rule_text(header->rule, header->grid, rule));
}

viv_status viv_write_rle(viv_writer *writer) {
    /* A soup takes about a byte and a half for each live cell, and nothing takes much more than 2.
     */
    VIV_TRY(viv_writer_check_size(writer, 2, "RLE"));
    encoder *state = calloc(1, sizeof *state);
    if (state == NULL) {
        return VIV_FAIL_MEMORY(writer->error);
    }
    state->writer = writer;
    state->y = writer->bounds.y;
    state->end = state->text;
    make_tables(state);
    write_header(writer);
    viv_status status = viv_rule_states(writer->header->rule) > 2
                            ? viv_writer_each_state_row(writer, encode_state_row, state)
                            : viv_writer_each_row(writer, encode_row, state);
    *state->end++ = '!';
    const char *end = send_lines(state, state->end);
    viv_sink_print(&writer->sink, "%.*s\n", (int)(end - state->text), state->text);
    viv_write_inline_rule(&writer->sink, writer->header->rule, "");
    free(state);
    return status;
}

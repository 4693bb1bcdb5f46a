/* The lines around the runs of an RLE file: comments, the header and the end. */
#include "base/error.h"
#include "format/rle.h"
#include "format/talk.h"

#include <inttypes.h>
#include <string.h>

/* A layout is what the lines before the runs say about where the cells go. */
typedef struct layout {
    bool has_header;
    int64_t width, height; /* only hints: files often have them wrong */
    int64_t x, y;
} layout;

static bool take_key(viv_span *line, const char *key) {
    viv_span rest = *line;
    if (!viv_take(&rest, key) || !viv_take(&rest, "=")) {
        return false;
    }
    *line = rest;
    return true;
}

bool viv_rle_is_header(viv_span line) {
    return take_key(&line, "x") || take_key(&line, "y") || take_key(&line, "rule");
}

/* Pasting can join the first runs to the header. They start at a word with a '$' or a '!'. */
static viv_span take_rule(viv_span *line) {
    viv_span rule = *line;
    const char *word = line->at;
    for (; !viv_span_is_empty(*line); line->at++) {
        word = viv_blank_length(*line) > 0 ? line->at : word;
        if ((*line->at == '$' || *line->at == '!') && word > rule.at) {
            line->at = word;
            break;
        }
    }
    rule.end = line->at;
    rule = viv_trim(rule);
    rule.end -= !viv_span_is_empty(rule) && rule.end[-1] == ',';
    return rule;
}

static viv_status read_header(viv_reader *reader, viv_span line, layout *place) {
    viv_span rest = line;
    bool sound = true;
    for (bool more = true; more && sound; viv_take(&rest, ",")) {
        if (take_key(&rest, "x")) {
            sound = viv_take_integer(&rest, &place->width);
        } else if (take_key(&rest, "y")) {
            sound = viv_take_integer(&rest, &place->height);
        } else if (take_key(&rest, "rule")) {
            VIV_TRY(viv_reader_set_rule(reader, take_rule(&rest)));
        } else {
            more = false;
        }
    }
    viv_skip_blanks(&rest);
    if (!sound || !(viv_span_is_empty(rest) || *rest.at == '!' || viv_rle_is_cells(rest))) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                        "'%.*s' is not an RLE header like 'x = 3, y = 3, rule = B3/S23'",
                        VIV_QUOTE(line));
    }
    place->has_header = true;
    if (viv_span_is_empty(rest)) {
        return viv_reader_pass_line(reader, line);
    }
    reader->source.text.at = rest.at;
    return VIV_OK;
}

static viv_status read_extension(viv_reader *reader, viv_span rest, layout *place) {
    for (viv_skip_blanks(&rest); !viv_span_is_empty(rest); viv_skip_blanks(&rest)) {
        bool is_position = take_key(&rest, "Pos");
        bool is_generation = !is_position && take_key(&rest, "Gen");
        viv_skip_blanks(&rest);
        viv_span value = rest;
        bool sound = !is_position || viv_take_point(&rest, &place->x, &place->y);
        const char *point_end = rest.at;
        while (!viv_span_is_empty(rest) && viv_blank_length(rest) == 0) {
            rest.at++;
        }
        value.end = rest.at;
        if (is_position && (!sound || rest.at != point_end)) {
            return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%.*s' is not a position like -3,5",
                            VIV_QUOTE(value));
        }
        reader->header.placed |= is_position;
        VIV_TRY(is_generation ? viv_reader_set_generation(reader, value) : VIV_OK);
    }
    return VIV_OK;
}

/* `place` is NULL once the runs have begun, and then the line can only be a comment. */
static viv_status read_hash_line(viv_reader *reader, viv_span line, layout *place) {
    viv_span rest = line;
    int64_t x = 0;
    int64_t y = 0;
    bool extension = viv_take_word(&rest, "#CXRLE");
    bool rule = !extension && viv_take_rule_mark(&rest);
    bool position = rule ? viv_is_point(rest, &x, &y) : viv_is_position(line, &x, &y);
    if (!extension && !rule && !position) {
        return viv_reader_read_comment(reader, line);
    }
    if (place == NULL) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%.*s' must come before the cells",
                        VIV_QUOTE(line));
    }
    if (extension) {
        VIV_TRY(read_extension(reader, rest, place));
    } else if (!position) {
        VIV_TRY(viv_reader_set_rule(reader, rest));
    } else if (!reader->header.placed) {
        place->x = x;
        place->y = y;
        reader->header.placed = true;
    }
    return viv_reader_pass_line(reader, line);
}

static viv_status read_preamble(viv_reader *reader, layout *place) {
    for (viv_span line; viv_reader_next_line(reader, &line);) {
        viv_span text = line;
        if (viv_starts_with(line, "#")) {
            VIV_TRY(read_hash_line(reader, line, place));
        } else if (viv_rle_is_header(line)) {
            VIV_TRY(read_header(reader, line, place));
        } else if (!place->has_header && (viv_take(&text, "!") || reader->header_ahead)) {
            viv_check_earlier_talk(reader, line);
            VIV_TRY(viv_reader_keep_note(reader, VIV_NOTE_LABELLED, line, text));
        } else {
            break;
        }
    }
    return VIV_OK;
}

/* Golly centres the header's rectangle on a bounded grid, or starts at the grid's corner. */
static void place_on_grid(viv_grid grid, layout *place) {
    viv_rect area = viv_grid_area(grid);
    bool fits = place->width > 0 && place->width <= area.width && place->height > 0 &&
                place->height <= area.height;
    place->x = -((fits ? place->width : grid.width) / 2);
    place->y = -((fits ? place->height : grid.height) / 2);
}

/* The final '!' may be missing, but only if nothing else shows that the file was cut off. */
static viv_status check_open_end(const viv_rle_decoder *decoder, const layout *place) {
    viv_reader *reader = decoder->reader;
    uint64_t rows = (uint64_t)reader->pen.y - (uint64_t)place->y +
                    (reader->pen.used > 0 || reader->pen.x != place->x);
    if (decoder->counting) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "the RLE is cut off after a count");
    }
    if (place->height > 0 && rows < (uint64_t)place->height) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                        "the RLE is cut off: it has %" PRIu64 " of its %" PRId64
                        " rows and no '!' at the end",
                        rows, place->height);
    }
    if (rows == 0 && place->height != 0) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "the RLE is cut off before its first cell");
    }
    return VIV_OK;
}

static viv_status read_runs(viv_rle_decoder *decoder, const layout *place) {
    viv_reader *reader = decoder->reader;
    for (;;) {
        VIV_TRY(viv_rle_decode(decoder));
        viv_span line;
        if (!viv_reader_peek_line(reader, &line)) {
            return check_open_end(decoder, place);
        }
        if (*line.at == '!') {
            reader->source.text.at++;
            return VIV_OK;
        }
        if (*line.at != '#') {
            return viv_reader_refuse_character(reader, "RLE");
        }
        VIV_TRY(read_hash_line(reader, line, NULL));
    }
}

viv_status viv_read_rle(viv_reader *reader) {
    layout place = {.height = -1};
    VIV_TRY(read_preamble(reader, &place));
    if (!reader->header.placed && reader->header.grid.kind != VIV_GRID_PLANE) {
        place_on_grid(reader->header.grid, &place);
    }
    viv_pen_start(&reader->pen, place.x, place.y, &reader->limits);
    viv_rle_decoder decoder = {.reader = reader, .left = place.x};
    viv_status status = read_runs(&decoder, &place);
    viv_rle_decoder_free(&decoder);
    VIV_TRY(status);
    VIV_TRY(viv_pen_flush(&reader->pen, reader->error));
    if (!place.has_header && viv_builder_is_empty(&reader->pen.builder) &&
        reader->later_count == 0) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                        "there is no pattern here: neither an RLE header nor a live cell");
    }
    return VIV_OK;
}

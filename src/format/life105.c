/* Life 1.05: blocks of rows of '.' and '*', each placed by a "#P x y" line. */
#include "base/error.h"
#include "format/dots.h"
#include "format/talk.h"
#include "format/writer.h"
#include "rule/rule.h"

#include <inttypes.h>
#include <string.h>

static viv_status read_hash_line(viv_reader *reader, viv_span line, int64_t *left) {
    viv_span rest = line;
    int64_t x = 0;
    int64_t y = 0;
    if (!viv_is_position(line, &x, &y)) {
        if (!viv_take_word(&rest, "#P")) {
            return viv_reader_read_hash_line(reader, line);
        }
        /* A bare #P is at the origin. */
        if (!viv_made_of(rest, "")) {
            return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%.*s' is not a position like #P -3 5",
                            VIV_QUOTE(line));
        }
    }
    *left = x;
    VIV_TRY(viv_pen_move(&reader->pen, x, y, reader->error));
    return viv_reader_pass_line(reader, line);
}

viv_status viv_read_life105(viv_reader *reader) {
    static const viv_dots_style style = {.format = "Life 1.05", .live = VIV_LIFE_105_LIVE};
    int64_t left = 0;
    reader->header.placed = true;
    for (viv_span line; viv_reader_next_line(reader, &line);) {
        bool is_row = *line.at == '.' || *line.at == '*';
        if (!is_row && viv_next_pattern_starts(reader, &line)) {
            break;
        }
        if (!is_row && viv_starts_with(line, "#")) {
            VIV_TRY(read_hash_line(reader, line, &left));
        } else {
            reader->progress = VIV_IN_CELLS;
            VIV_TRY(viv_dots_read_row(reader, left, &style));
        }
    }
    return VIV_OK;
}

/* A block for each tile keeps lines within the format's 80 characters. */
static void write_block(viv_sink *sink, viv_tree tile) {
    const viv_leaf *leaf = (const viv_leaf *)tile.root;
    viv_rect bounds = viv_tree_bounds(tile);
    viv_sink_print(sink, "#P %" PRId64 " %" PRId64 "\n", bounds.x, bounds.y);
    char *text = viv_sink_room(sink, (size_t)VIV_TILE_SIDE * (VIV_TILE_SIDE + 1));
    for (uint64_t row = leaf->node.top; row <= leaf->node.bottom; row++) {
        uint64_t cells = leaf->rows[row] >> leaf->node.left;
        viv_dots_spell(text, cells, '*');
        text += 64 - __builtin_clzll(cells | 1);
        *text++ = '\n';
    }
    sink->at = text;
}

static viv_status write_band(void *context, const viv_band *band, viv_error *error) {
    for (size_t i = 0; i < band->count; i++) {
        const viv_band_tile *tile = &band->tiles[i];
        write_block(context,
                    (viv_tree){(viv_node *)tile->leaf, (uint64_t)tile->x, (uint64_t)band->y});
    }
    return viv_sink_check(context, error);
}

/* In a Life-like rule survival comes first, and there are no letters: "23/36". The format has no
 * spelling of its own for the other families, and Golly takes theirs. */
static void write_rule(viv_sink *sink, viv_rule rule) {
    char text[VIV_RULE_TEXT_SIZE];
    const char *birth = viv_rule_text(rule, (viv_grid){0}, text) + 1;
    int births = (int)strcspn(birth, "/");
    if (viv_rule_equal(rule, viv_rule_life())) {
        viv_sink_print(sink, "#N\n");
    } else if (viv_rule_family(rule) != VIV_FAMILY_LIFE_LIKE) {
        viv_sink_print(sink, "#R %s\n", text);
    } else {
        viv_sink_print(sink, "#R %s/%.*s\n", birth + births + strlen("/S"), births, birth);
    }
}

viv_status viv_write_life105(viv_writer *writer) {
    viv_sink *sink = &writer->sink;
    VIV_TRY(viv_writer_check_size(writer, 2, "Life 1.05"));
    viv_sink_print(sink, "#Life 1.05\n");
    viv_notes_write(sink, writer->header, (viv_note_marks){"#D Name:", "#D Author:", "#D"});
    write_rule(sink, writer->header->rule);
    return viv_writer_each_band(writer, write_band, sink);
}

/* Plaintext: comments that start with '!', and rows of '.' and 'O'. A blank line is a row. */
#include "base/error.h"
#include "format/dots.h"
#include "format/writer.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Golly silently breaks longer lines into several rows. */
    WIDEST = 19999
};

/* Blanks before a row are indentation if dots are the dead cells, and else may be dead cells. */
typedef struct margins {
    size_t first;
    bool any, uneven, dots;
} margins;

static void note_margin(margins *seen, viv_span line) {
    viv_span cells = line;
    viv_skip_blanks(&cells);
    if (!seen->dots && !viv_span_is_empty(cells)) {
        size_t margin = (size_t)(cells.at - line.at);
        seen->uneven |= seen->any && margin != seen->first;
        seen->first = margin;
        seen->any = true;
        seen->dots = memchr(cells.at, '.', viv_span_length(cells)) != NULL;
    }
}

static viv_status read_comment(viv_reader *reader, viv_span line, viv_span text) {
    viv_span rule = text;
    if (viv_take_label(&rule, "Rule:")) {
        VIV_TRY(viv_reader_set_rule(reader, rule));
        return viv_reader_pass_line(reader, line);
    }
    return viv_reader_keep_note(reader, VIV_NOTE_LABELLED, line, text);
}

/* Comments from other formats are welcome, but not what may be cells or would move them. */
static viv_status read_hash_line(viv_reader *reader, viv_span line) {
    int64_t unused = 0;
    bool may_be_cells = viv_made_of(line, "#.") && viv_span_length(viv_trim(line)) > 1;
    if (may_be_cells || viv_is_position(line, &unused, &unused)) {
        viv_skip_blanks(&reader->source.text);
        return viv_reader_refuse_character(reader, "plaintext");
    }
    return viv_reader_read_hash_line(reader, line);
}

viv_status viv_read_plaintext(viv_reader *reader) {
    margins seen = {0};
    viv_source_skip_blank_lines(&reader->source);
    for (viv_span line; viv_reader_peek_line(reader, &line);) {
        viv_span text = line;
        if (viv_take(&text, "!")) {
            VIV_TRY(read_comment(reader, line, text));
        } else if (viv_starts_with(line, "#")) {
            VIV_TRY(read_hash_line(reader, line));
        } else {
            note_margin(&seen, line);
            VIV_TRY(viv_dots_read_row(reader, 0, "plaintext"));
        }
    }
    if (seen.uneven && !seen.dots) {
        reader->lineless = true;
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                        "the spaces before its rows may be dead cells; write those as '.'");
    }
    return VIV_OK;
}

static viv_status write_row(void *context, const uint64_t *words) {
    viv_writer *writer = context;
    size_t width = (size_t)writer->bounds.width;
    char *text = viv_sink_room(&writer->sink, width + 64);
    for (size_t x = 0; x < width; x += 64) {
        viv_dots_spell(text + x, words[x / 64], 'O');
    }
    text[width] = '\n';
    writer->sink.at = text + width + 1;
    return VIV_OK;
}

viv_status viv_write_plaintext(viv_writer *writer) {
    viv_rect bounds = writer->bounds;
    if (bounds.width > WIDEST ||
        bounds.height > VIV_FREE_TEXT_BYTES / (bounds.width + 1 + VIV_LINE_COST)) {
        return VIV_FAIL(writer->error, VIV_ERR_LIMIT,
                        "the pattern is %" PRId64 "x%" PRId64 ", too large for plaintext, which "
                        "ends at %d columns and %d MiB; write RLE or macrocell",
                        bounds.width, bounds.height, WIDEST, VIV_FREE_TEXT_BYTES >> 20);
    }
    viv_notes_write(&writer->sink, writer->header, (viv_note_marks){"!Name:", "!Author:", "!"});
    if (viv_rect_is_empty(bounds)) {
        viv_sink_print(&writer->sink, ".\n");
    }
    return viv_writer_each_full_row(writer, write_row, writer);
}

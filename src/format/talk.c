#include "format/talk.h"

#include "base/error.h"
#include "format/dots.h"
#include "format/inline_rule.h"
#include "format/opening.h"

#include <inttypes.h>

static bool is_comment(viv_span line) {
    return viv_starts_with(line, "!") ||
           (viv_starts_with(line, "#") && viv_signature_of(line) == VIV_FORMAT_AUTO);
}

static bool take_fences(viv_span *line) {
    bool any = false;
    while (viv_take_fence(line)) {
        any = true;
    }
    return any;
}

/* Tells whether the line is blank, or has nothing but fences. */
static bool says_nothing(viv_span line) {
    take_fences(&line);
    return viv_made_of(line, "");
}

/* Tells whether this line is the first row under a title. Call it for each line in turn. */
static bool follows_title(viv_span line, bool *titled) {
    *titled |= viv_is_title(line);
    return *titled && (is_comment(line) ? viv_made_of(line, "#.") : !says_nothing(line));
}

static bool comments_lead_to_pattern(viv_span text) {
    for (bool titled = false; !viv_span_is_empty(text);) {
        viv_span line = viv_take_line(&text);
        if (follows_title(line, &titled)) {
            return true;
        }
        if (!is_comment(line) && !viv_made_of(line, "")) {
            return viv_is_opening(line);
        }
    }
    return false;
}

bool viv_next_pattern_starts(viv_reader *reader, viv_span *line) {
    if (reader->progress == VIV_BEFORE_CELLS) {
        return false;
    }
    if (!is_comment(*line)) {
        return viv_is_opening(*line);
    }
    /* This look ahead is made once for a run of comments, or it would take quadratic time. */
    if (reader->progress == VIV_IN_LATER_COMMENTS) {
        return false;
    }
    reader->progress = VIV_IN_LATER_COMMENTS;
    bool starts = comments_lead_to_pattern(viv_source_look_ahead(&reader->source));
    viv_reader_peek_line(reader, line);
    return starts;
}

void viv_check_earlier_talk(viv_reader *reader, viv_span line) {
    take_fences(&line);
    if (!reader->one_of_several && viv_talk_holds_pattern(line)) {
        reader->one_of_several = true;
        viv_reader_add_notice(reader,
                              "another pattern comes earlier, at line %" PRIu64
                              ", and is kept only as comments",
                              viv_source_line_number(&reader->source));
    }
}

viv_status viv_keep_earlier_talk(viv_reader *reader, const char *start) {
    for (viv_span talk = {reader->source.text.at, start}; !viv_span_is_empty(talk);) {
        viv_span line = viv_take_line(&talk);
        if (!says_nothing(line)) {
            viv_check_earlier_talk(reader, line);
            VIV_TRY(viv_notes_add(&reader->notes, VIV_NOTE_VERBATIM, line, reader->error));
        }
        reader->source.text.at = talk.at;
    }
    return VIV_OK;
}

/* In prose, "***" is a dividing line. It is cells only if its fenced block has nothing else. */
static bool is_block_of_cells(viv_span text) {
    for (bool alive = false; !viv_span_is_empty(text);) {
        viv_span line = viv_take_line(&text);
        viv_span cells = {line.at, viv_find_closing_fence(line)};
        if (viv_take_fence(&line)) {
            return alive;
        }
        if (!viv_made_of(cells, "0123456789b.#" VIV_PLAINTEXT_LIVE)) {
            break;
        }
        alive |= viv_contains(cells, "#" VIV_PLAINTEXT_LIVE);
        if (cells.end < line.end) {
            return alive;
        }
    }
    return false;
}

/* Takes a line, and says whether it shows a pattern. */
static bool take_talk(viv_span *text, bool *titled) {
    viv_span line = viv_take_line(text);
    bool fenced = take_fences(&line);
    return follows_title(line, titled) || viv_talk_holds_pattern(line) ||
           (fenced && is_block_of_cells((viv_span){line.at, text->end}));
}

static bool holds_pattern(viv_span text) {
    for (bool titled = false; !viv_span_is_empty(text);) {
        if (take_talk(&text, &titled)) {
            return true;
        }
    }
    return false;
}

/* Another pattern's lines keep their marks, so that they can be copied out again, and so that its
 * name is not taken for this one's. */
static viv_status keep_lines(viv_reader *reader) {
    viv_source *source = &reader->source;
    bool verbatim = holds_pattern(viv_source_look_ahead(source));
    bool titled = false;
    bool found = false;
    for (viv_span ahead; !viv_span_is_empty(ahead = viv_source_look_ahead(source));) {
        viv_span line = viv_take_line(&(viv_span){ahead.at, ahead.end});
        bool is_rule = false;
        VIV_TRY(viv_keep_inline_rule(reader, line, &is_rule));
        if (is_rule) {
            continue;
        }
        if (!found && take_talk(&ahead, &titled)) {
            found = verbatim = reader->one_of_several = true;
            viv_reader_add_notice(reader,
                                  "only the first pattern is opened; more follow from line %" PRIu64
                                  ", and are kept as comments",
                                  viv_source_line_number(source));
        }
        viv_span text = says_nothing(line) ? (viv_span){line.end, line.end} : line;
        if (viv_span_is_empty(text) && !found) {
            viv_source_pass_line(source, line);
        } else if (!verbatim && viv_starts_with(line, "#")) {
            VIV_TRY(viv_reader_read_comment(reader, line));
        } else {
            VIV_TRY(viv_reader_keep_note(reader, verbatim ? VIV_NOTE_VERBATIM : VIV_NOTE_COMMENT,
                                         line, text));
        }
    }
    return VIV_OK;
}

viv_status viv_keep_later_talk(viv_reader *reader) {
    viv_source *source = &reader->source;
    if (source->binary) {
        if (viv_source_fill(source, 1)) {
            viv_reader_add_notice(reader, "more data follows the picture, and is dropped");
        }
        return VIV_OK;
    }
    /* The first pattern is whole, so too much text after it is no reason to refuse it. */
    viv_error *error = reader->error;
    viv_error cause;
    reader->error = &cause;
    viv_status status = keep_lines(reader);
    reader->error = error;
    if (status == VIV_ERR_LIMIT) {
        viv_reader_add_notice(reader, "the text from line %" PRIu64 " on is dropped, as %s",
                              viv_source_line_number(source), cause.message);
        return VIV_OK;
    }
    return status == VIV_OK ? VIV_OK : VIV_FAIL(error, status, "%s", cause.message);
}

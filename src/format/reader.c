#include "format/reader.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool viv_reader_peek_line(viv_reader *reader, viv_span *line) {
    if (!viv_source_peek_line(&reader->source, line)) {
        return false;
    }
    viv_span rest = *line;
    viv_skip_blanks(&rest);
    if (viv_span_is_empty(rest)) {
        return true;
    }
    if (reader->fenced && *rest.at != '#' && *rest.at != '!') {
        line->end = viv_find_closing_fence(*line);
    }
    return !((*rest.at == '[' || *rest.at == '`' || *rest.at == '~') && viv_take_fence(&rest));
}

bool viv_reader_next_line(viv_reader *reader, viv_span *line) {
    while (viv_reader_peek_line(reader, line)) {
        if (!viv_made_of(*line, "")) {
            return true;
        }
        viv_source_pass_line(&reader->source, *line);
    }
    return false;
}

static bool looks_like_a_rule(viv_span text) {
    const size_t shortest_map = 6;
    viv_span digits = viv_trim(text);
    if (viv_take(&digits, "MAP")) {
        /* The text's own case tells a rule from a word such as "Mappings". */
        return strncmp(digits.at - strlen("MAP"), "MAP", 3) == 0 &&
               viv_span_length(digits) >= shortest_map && !viv_contains(digits, " ");
    }
    if (!viv_take(&text, "B") && !viv_take(&text, "S") && !viv_take(&text, "W")) {
        viv_skip_blanks(&text);
    }
    return !viv_span_is_empty(text) && viv_is_digit(*text.at);
}

bool viv_take_rule_mark(viv_span *line) {
    viv_span rest = *line;
    bool stands_alone = viv_take_word(&rest, "#R");
    if (!stands_alone && !viv_take(&rest, "#rule") && !viv_take(&rest, "#R")) {
        return false;
    }
    if (!viv_take(&rest, "=")) {
        viv_take(&rest, ":");
    }
    /* "#r23/36" and "#Rule: B36/S23" give rules, but "#Rakes" and "#Rule of thumb" are comments. */
    if (stands_alone ? viv_made_of(rest, "") : !looks_like_a_rule(rest)) {
        return false;
    }
    *line = rest;
    return true;
}

viv_status viv_reader_read_comment(viv_reader *reader, viv_span line) {
    viv_span text = line;
    viv_note_kind kind = viv_take_word(&text, "#N")   ? VIV_NOTE_NAME
                         : viv_take_word(&text, "#O") ? VIV_NOTE_AUTHOR
                         : viv_take_word(&text, "#D") ? VIV_NOTE_LABELLED
                                                      : VIV_NOTE_COMMENT;
    if (kind == VIV_NOTE_COMMENT && !viv_take_word(&text, "#C")) {
        viv_take(&text, "#");
    }
    /* In Life 1.05 a bare #N is no name, but says that the rule is the normal one. */
    if (kind == VIV_NOTE_NAME && viv_made_of(text, "")) {
        return viv_reader_pass_line(reader, line);
    }
    return viv_reader_keep_note(reader, kind, line, text);
}

viv_status viv_reader_read_hash_line(viv_reader *reader, viv_span line) {
    viv_span rest = line;
    if (viv_take_rule_mark(&rest)) {
        VIV_TRY(viv_reader_set_rule(reader, rest));
    } else if (!viv_starts_with(line, "#Life 1.0")) {
        return viv_reader_read_comment(reader, line);
    }
    return viv_reader_pass_line(reader, line);
}

void viv_reader_add_notice(viv_reader *reader, const char *format, ...) {
    char clause[sizeof reader->notice / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    size_t used = strlen(reader->notice);
    snprintf(reader->notice + used, sizeof reader->notice - used, "%s%s", used > 0 ? "; " : "",
             clause);
}

viv_status viv_reader_set_generation(viv_reader *reader, viv_span text) {
    viv_span rest = text = viv_trim(text);
    int64_t generation = 0;
    if (!viv_take_integer(&rest, &generation) || generation < 0 || !viv_span_is_empty(rest)) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%.*s' is not a generation",
                        VIV_QUOTE(text));
    }
    if ((uint64_t)generation > VIV_MAX_GENERATION) {
        return VIV_FAIL(reader->error, VIV_ERR_LIMIT, "generation %.*s is past the limit of 2^62",
                        VIV_QUOTE(text));
    }
    reader->header.generation = (uint64_t)generation;
    return VIV_OK;
}

viv_status viv_reader_keep_note(viv_reader *reader, viv_note_kind kind, viv_span line,
                                viv_span text) {
    VIV_TRY(viv_notes_add(&reader->notes, kind, text, reader->error));
    while (!viv_source_pass_line(&reader->source, line) &&
           viv_source_peek_line(&reader->source, &line)) {
        VIV_TRY(viv_notes_add(&reader->notes, VIV_NOTE_COMMENT, line, reader->error));
    }
    return VIV_OK;
}

viv_status viv_reader_pass_line(viv_reader *reader, viv_span line) {
    if (!viv_source_pass_line(&reader->source, line)) {
        return VIV_FAIL(reader->error, VIV_ERR_LIMIT,
                        "only lines of cells and comments can be longer than 64 KiB");
    }
    return VIV_OK;
}

viv_status viv_reader_refuse_character(viv_reader *reader, const char *format) {
    viv_span rest = reader->source.text;
    viv_source_peek_line(&reader->source, &rest);
    viv_span shown = {rest.at, rest.at};
    while (shown.end < rest.end && *shown.end >= ' ' && *shown.end <= '~') {
        shown.end++;
    }
    if (viv_span_is_empty(shown)) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "the byte 0x%02x is not a cell in %s",
                        (unsigned char)*rest.at, format);
    }
    return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%c' is not a cell in %s, at '%.*s'", *rest.at,
                    format, VIV_QUOTE(shown));
}

#include "format/reader.h"

#include "base/error.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_RULE = 255
};

/* Turns LifeHistory into Life, and B36/S23Super:T9,9 into B36/S23:T9,9. */
static viv_marking strip_marking(char *rule) {
    static const char *const endings[] = {[VIV_HISTORY] = "History", [VIV_SUPER] = "Super"};
    char *suffix = rule + strcspn(rule, ":");
    for (viv_marking marking = VIV_HISTORY; marking <= VIV_SUPER; marking++) {
        size_t length = strlen(endings[marking]);
        if ((size_t)(suffix - rule) > length &&
            strncasecmp(suffix - length, endings[marking], length) == 0) {
            memmove(suffix - length, suffix, strlen(suffix) + 1);
            return marking;
        }
    }
    return VIV_UNMARKED;
}

viv_status viv_reader_set_rule(viv_reader *reader, viv_span text) {
    char spelling[LONGEST_RULE + 1];
    size_t length = 0;
    text = viv_trim(text);
    for (viv_span rest = text; !viv_span_is_empty(rest) && length < LONGEST_RULE;) {
        size_t blank = viv_blank_length(rest);
        spelling[length++] = (char)(blank > 0 ? ' ' : *rest.at == '\0' ? '?' : *rest.at);
        rest.at += blank > 0 ? blank : 1;
    }
    spelling[length] = '\0';
    viv_marking marking = strip_marking(spelling);
    viv_header *header = &reader->header;
    viv_header before = *header;
    VIV_TRY(viv_rule_parse(spelling, &header->rule, &header->grid, reader->error));
    if (reader->has_rule &&
        !(viv_rule_equal(header->rule, before.rule) && viv_grid_equal(header->grid, before.grid))) {
        char first[VIV_RULE_TEXT_SIZE];
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "there are two rules, %s and '%.*s'",
                        viv_rule_text(before.rule, before.grid, first), VIV_QUOTE(text));
    }
    reader->has_rule = true;
    reader->marking = marking;
    return VIV_OK;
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

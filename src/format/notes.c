#include "format/notes.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NOTE_BYTES = 16 << 20,
    /* Golly takes what passes its line buffer for a new line, and so for cells. */
    LONGEST_WRITTEN_LINE = 4000
};

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* The bytes of the well-formed UTF-8 character at the front, or 0. */
static size_t decode_utf8(viv_span text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)*text.at;
    size_t length = first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length == 0 || length > viv_span_length(text)) {
        return 0;
    }
    *code = first & 0xffU >> length;
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(text.at[i])) {
            return 0;
        }
        *code = *code << 6 | (text.at[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= smallest[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

/* Writes at most two bytes for each one: bytes that are not UTF-8 are taken for Latin-1, and
 * control characters, which a terminal or another reader might obey, become spaces. */
static char *copy_clean(char *to, viv_span from) {
    while (!viv_span_is_empty(from)) {
        uint32_t code = 0;
        size_t length = decode_utf8(from, &code);
        code = length > 0 ? code : (unsigned char)*from.at;
        if ((code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0)) {
            *to++ = ' ';
        } else if (length > 0) {
            to = mempcpy(to, from.at, length);
        } else {
            *to++ = (char)(0xc0 | code >> 6);
            *to++ = (char)(0x80 | (code & 0x3f));
        }
        from.at += length > 0 ? length : 1;
    }
    return to;
}

/* A comment keeps its indentation, and ends in a line end. */
static viv_status append(viv_note *note, viv_span line, bool is_comment, viv_error *error) {
    size_t needed = note->length + 2 * viv_span_length(line) + 2;
    if (note->length + viv_span_length(line) > MOST_NOTE_BYTES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "the comments pass the limit of 16 MiB");
    }
    if (needed > note->capacity) {
        char *grown = realloc(note->text, 2 * needed);
        if (grown == NULL) {
            return VIV_FAIL_MEMORY(error);
        }
        note->text = grown;
        note->capacity = 2 * needed;
    }
    char *start = note->text + note->length;
    viv_span kept = viv_trim((viv_span){start, copy_clean(start, line)});
    kept.at = is_comment && !viv_span_is_empty(kept) ? start : kept.at;
    char *end = (char *)memmove(start, kept.at, viv_span_length(kept)) + viv_span_length(kept);
    note->length = (size_t)(stpcpy(end, is_comment ? "\n" : "") - note->text);
    return VIV_OK;
}

bool viv_take_label(viv_span *line, const char *label) {
    viv_span rest = {line->at + viv_blank_length(*line), line->end};
    if (viv_blank_length(rest) > 0 || !viv_take(&rest, label)) {
        return false;
    }
    *line = rest;
    return true;
}

static bool looks_labelled(viv_span line) {
    return viv_starts_with(line, "Name:") || viv_starts_with(line, "Author:") ||
           viv_starts_with(line, "Rule:");
}

viv_status viv_notes_add(viv_notes *notes, viv_note_kind kind, viv_span line, viv_error *error) {
    viv_span value = line;
    if (kind == VIV_NOTE_LABELLED) {
        kind = viv_take_label(&value, "Name:")     ? VIV_NOTE_NAME
               : viv_take_label(&value, "Author:") ? VIV_NOTE_AUTHOR
                                                   : VIV_NOTE_COMMENT;
        line.at += kind == VIV_NOTE_COMMENT && looks_labelled(line) ? viv_blank_length(line) : 0;
    }
    viv_note *single = kind == VIV_NOTE_NAME ? &notes->name : &notes->author;
    if ((kind == VIV_NOTE_NAME || kind == VIV_NOTE_AUTHOR) && single->length == 0) {
        return append(single, value, false, error);
    }
    /* One space parts a comment from its mark. More are the indentation of a table or a picture. */
    line.at += kind == VIV_NOTE_VERBATIM ? 0 : viv_blank_length(line);
    return append(&notes->comments, line, true, error);
}

void viv_notes_free(viv_notes *notes) {
    free(notes->name.text);
    free(notes->author.text);
    free(notes->comments.text);
}

/* What does not fit the line goes on in comments. */
static void write_line(viv_sink *sink, const char *mark, viv_note_marks marks, viv_span line) {
    bool has_labels = strchr(marks.name, ':') != NULL;
    do {
        viv_span piece = line;
        if (viv_span_length(line) > LONGEST_WRITTEN_LINE) {
            piece.end = line.at + LONGEST_WRITTEN_LINE;
            for (int i = 0; i < 3 && continues_character(*piece.end); i++) {
                piece.end--;
            }
        }
        char *start = viv_sink_room(sink, strlen(mark) + 2 * viv_span_length(piece) + 3);
        char *end = stpcpy(start, mark);
        *end++ = ' ';
        char *text = end;
        end = copy_clean(text, piece);
        if (has_labels && mark == marks.comment && looks_labelled((viv_span){text, end})) {
            memmove(text + 1, text, (size_t)(end++ - text));
            *text = ' ';
        }
        while (end[-1] == ' ') {
            end--;
        }
        *end++ = '\n';
        sink->at = end;
        line.at = piece.end;
        mark = marks.comment;
    } while (!viv_span_is_empty(line));
}

void viv_notes_write(viv_sink *sink, const viv_header *header, viv_note_marks marks) {
    if (header->name[0] != '\0') {
        write_line(sink, marks.name, marks, viv_span_of(header->name));
    }
    if (header->author[0] != '\0') {
        write_line(sink, marks.author, marks, viv_span_of(header->author));
    }
    for (viv_span rest = viv_span_of(header->comments); !viv_span_is_empty(rest);) {
        write_line(sink, marks.comment, marks, viv_take_line(&rest));
    }
}

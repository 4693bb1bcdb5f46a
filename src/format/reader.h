/* What the readers of all formats share. A reader fails with the source at the line at fault. */
#ifndef VIV_FORMAT_READER_H
#define VIV_FORMAT_READER_H

#include "format/notes.h"
#include "format/pen.h"
#include "format/source.h"

/* Rules that add marks to a Life-like rule, in further states of which the odd ones live. */
typedef enum viv_marking {
    VIV_UNMARKED,
    VIV_HISTORY,
    VIV_SUPER
} viv_marking;

typedef struct viv_reader {
    viv_source source;
    viv_limits limits;
    viv_error *error;
    viv_header header; /* without its strings */
    viv_notes notes;
    viv_marking marking;
    bool has_rule;
    viv_pen pen;   /* starts at (0, 0) */
    viv_tree tree; /* the cells, for a format that does not draw them */
    bool lineless; /* no one line is at fault */
} viv_reader;

typedef viv_status viv_format_reader(viv_reader *reader);

viv_format_reader viv_read_rle;

/* Fails if the file has already given another rule. */
viv_status viv_reader_set_rule(viv_reader *reader, viv_span text);
viv_status viv_reader_set_generation(viv_reader *reader, viv_span text);
/* Keeps `text`, the end of the line that the source shows, and passes all of that line. */
viv_status viv_reader_keep_note(viv_reader *reader, viv_note_kind kind, viv_span line,
                                viv_span text);
/* Passes a line that has been understood, and fails if it was too long to be seen whole. */
viv_status viv_reader_pass_line(viv_reader *reader, viv_span line);
/* Fails for the character that the source is at, which has no place in `format`. */
viv_status viv_reader_refuse_character(viv_reader *reader, const char *format);

#endif

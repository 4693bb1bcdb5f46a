/* A pattern's name, author and comments, on their way in and out. */
#ifndef VIV_FORMAT_NOTES_H
#define VIV_FORMAT_NOTES_H

#include <vivace/pattern.h>

#include "base/span.h"
#include "format/sink.h"

typedef struct viv_notes {
    viv_buffer name, author, comments;
} viv_notes;

typedef enum viv_note_kind {
    VIV_NOTE_COMMENT,
    VIV_NOTE_VERBATIM, /* a comment that had no mark, and so has no space after one */
    VIV_NOTE_NAME,
    VIV_NOTE_AUTHOR,
    VIV_NOTE_LABELLED /* a comment, unless it starts with "Name:" or "Author:" */
} viv_note_kind;

/* Takes a label such as "Name:", if at most one blank comes before it. A comment that looks like a
 * label is written with one blank more, which reading takes away again. */
bool viv_take_label(viv_span *line, const char *label);
/* Takes one line, without its mark, in any encoding. A second name or author becomes a comment. */
viv_status viv_notes_add(viv_notes *notes, viv_note_kind kind, viv_span line, viv_error *error);
void viv_notes_free(viv_notes *notes);

/* These are the marks with which a format starts each kind of line. */
typedef struct viv_note_marks {
    const char *name, *author, *comment;
} viv_note_marks;

/* Every line that it writes starts with a mark, whatever the header's strings hold. */
void viv_notes_write(viv_sink *sink, const viv_header *header, viv_note_marks marks);

#endif

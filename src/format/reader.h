/* What the readers of all formats share. A reader fails with the source at the line at fault. */
#ifndef VIV_FORMAT_READER_H
#define VIV_FORMAT_READER_H

#include "format/notes.h"
#include "format/pen.h"
#include "format/source.h"
#include "rule/table/rule_file.h"

/* This says how far a reader has come. The reader sets VIV_IN_CELLS at each line of cells. */
typedef enum viv_read_progress {
    VIV_BEFORE_CELLS,
    VIV_IN_CELLS,
    VIV_IN_LATER_COMMENTS
} viv_read_progress;

/* A rule that the file gives by a name, which may be a table's. */
typedef struct viv_named_rule {
    char name[VIV_LONGEST_RULE_NAME + 1];
    uint64_t line;   /* that names it, or 0 if none does */
    viv_buffer text; /* of its table, if the file holds that */
    uint64_t lines_before_text;
} viv_named_rule;

typedef struct viv_reader {
    viv_source source;
    viv_limits limits;
    viv_error *error;
    viv_header header; /* without its strings */
    viv_notes notes;
    viv_named_rule named;
    bool has_rule;
    bool awaits_rule;    /* the rule comes after the cells, which may have any state but no marks */
    bool fenced;         /* the pattern is in a block of code, among other text */
    bool is_mcell;       /* which has no viv_format, since it is not written */
    bool header_ahead;   /* an RLE header is known to come, so no line before it is cells */
    viv_pen pen;         /* draws the live cells, and starts at (0, 0) */
    viv_pen *later_pens; /* one for each further bit plane, once a cell has needed it */
    int later_count;
    unsigned top_state;               /* of the cells so far */
    uint64_t top_state_line;          /* where that state first came */
    bool has_marks;                   /* their states are marks */
    viv_tree planes[VIV_MOST_PLANES]; /* the cells, for a format that does not draw them */
    bool lineless;                    /* no one line is at fault */

    viv_read_progress progress;
    bool one_of_several; /* the file holds another pattern */
    char notice[512];
} viv_reader;

typedef viv_status viv_format_reader(viv_reader *reader);

viv_format_reader viv_read_rle, viv_read_plaintext, viv_read_life105, viv_read_life106,
    viv_read_macrocell, viv_read_apgcode, viv_read_png, viv_read_mcell;

/* Tells whether a file that starts with this text is MCell's. */
bool viv_is_mcell(viv_span text);

/* Works as viv_source_peek_line does, but the text ends at a closing code fence. */
bool viv_reader_peek_line(viv_reader *reader, viv_span *line);
/* Does the same for the next line that is not blank. */
bool viv_reader_next_line(viv_reader *reader, viv_span *line);
/* Takes a line that starts with '#': a rule, a signature, or else a note. */
viv_status viv_reader_read_hash_line(viv_reader *reader, viv_span line);
viv_status viv_reader_read_comment(viv_reader *reader, viv_span line);
/* Takes "#R" or "#rule", in any case, if a rule or a position follows. */
bool viv_take_rule_mark(viv_span *line);

/* Adds a clause to the pattern's notice. */
void viv_reader_add_notice(viv_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Counts the states that a cell may be in. */
unsigned viv_reader_states(const viv_reader *reader);
viv_status viv_reader_check_state(const viv_reader *reader, int64_t state);
/* Gives a state's bit in each plane. Fails for a state that the rule lacks. */
viv_status viv_reader_code_state(viv_reader *reader, int64_t state, unsigned *code);
/* These work as viv_pen_run and viv_pen_descend do, on every plane. */
viv_status viv_reader_draw_run(viv_reader *reader, int64_t length, unsigned state);
viv_status viv_reader_descend(viv_reader *reader, int64_t x, int64_t rows);
/* Frees the cells, whether or not they are finished. */
void viv_reader_discard_cells(viv_reader *reader);
/* Makes `planes` of what the pens have drawn, moved by (dx, dy). */
viv_status viv_reader_move_cells(viv_reader *reader, int64_t dx, int64_t dy);
/* Fails if the file has already given another rule. */
viv_status viv_reader_set_rule(viv_reader *reader, viv_span text);
/* Finds a table at the file's end. `path` may be NULL. On failure `*line` is the one to name, or 0.
 */
viv_status viv_reader_settle_rule(viv_reader *reader, const char *path, const viv_rule *in_use,
                                  uint64_t *line);
viv_status viv_reader_set_generation(viv_reader *reader, viv_span text);
/* Keeps `text`, which is the end of the source's current line, and moves past that line. */
viv_status viv_reader_keep_note(viv_reader *reader, viv_note_kind kind, viv_span line,
                                viv_span text);
/* Moves past a line that has been understood. Fails if the line was too long to be seen whole. */
viv_status viv_reader_pass_line(viv_reader *reader, viv_span line);
/* Fails for the character that the source is at, which has no place in `format`. */
viv_status viv_reader_refuse_character(viv_reader *reader, const char *format);

#endif

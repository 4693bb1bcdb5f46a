/* A rule table within a pattern file.
 *
 * In RLE the text of the .rule file follows the cells, as in Golly. Golly reads no such thing in
 * macrocell, so there each line comes before the cells, behind "#> ", which Golly skips. */
#ifndef VIV_FORMAT_INLINE_RULE_H
#define VIV_FORMAT_INLINE_RULE_H

#include "format/reader.h"
#include "format/sink.h"

#define VIV_RULE_LINE_MARK "#> "

/* How far the text of a rule has been followed. Start it at zero. */
typedef struct viv_rule_scan {
    bool has_table, in_comments;
} viv_rule_scan;

/* Tells whether an RLE's header gives its rule by a name that a table may have. */
bool viv_header_names_rule(viv_span line);
/* Tells whether the line is "@RULE" and a name, and gives the name. */
bool viv_starts_rule(viv_span line, viv_span *name);
/* Works as viv_source_peek_line does, but the text ends where the rule does: after its table, at a
 * closing fence or at the next pattern. */
bool viv_peek_rule_line(viv_source *source, viv_rule_scan *scan, viv_span *line);

/* If the source's current line starts the rule that the file has named, keeps all of its text. */
viv_status viv_keep_inline_rule(viv_reader *reader, viv_span line, bool *kept);

/* Tells whether a file must carry the rule's text to be opened anywhere. */
bool viv_rule_needs_text(viv_rule rule);
/* Writes that text, if there is any, with the mark before each line. */
void viv_write_inline_rule(viv_sink *sink, viv_rule rule, const char *mark);

#endif

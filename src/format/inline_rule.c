#include "format/inline_rule.h"

#include "base/error.h"
#include "format/opening.h"
#include "rule/parse.h"

#include <stdio.h>

static bool starts_exactly(viv_span line, const char *text) {
    return viv_span_length(line) >= strlen(text) && memcmp(line.at, text, strlen(text)) == 0;
}

bool viv_header_names_rule(viv_span line) {
    const char *key = memmem(line.at, viv_span_length(line), "rule", strlen("rule"));
    line.at = key != NULL ? key + strlen("rule") : line.end;
    if (!viv_take(&line, "=")) {
        return false;
    }
    char text[VIV_RULE_TEXT_SIZE];
    char name[VIV_LONGEST_RULE_NAME + 1];
    snprintf(text, sizeof text, "%.*s", (int)viv_span_length(line), line.at);
    return viv_kind_of_spelling(text, name) != VIV_SPELLED_OUT;
}

bool viv_starts_rule(viv_span line, viv_span *name) {
    bool starts = viv_take_word(&line, "@RULE");
    *name = viv_trim(line);
    return starts && !viv_span_is_empty(*name);
}

static bool starts_pattern(viv_span line) {
    return viv_is_whole_rle_header(line) || viv_signature_of(line) != VIV_FORMAT_AUTO;
}

static bool starts_something_else(viv_span line) {
    return starts_pattern(line) || starts_exactly(line, "```");
}

static const char *find_closing_tag(viv_span line) {
    return memmem(line.at, viv_span_length(line), "[/code]", strlen("[/code]"));
}

/* Call this for each line in turn. A description before the table may hold anything, such as a
 * sample pattern. */
static bool may_end_rule(viv_rule_scan *scan, viv_span line) {
    scan->has_table |= starts_exactly(line, "@TABLE") || starts_exactly(line, "@TREE");
    return scan->has_table && !starts_exactly(line, "# ");
}

static bool comments_lead_to_pattern(viv_span text) {
    while (!viv_span_is_empty(text)) {
        viv_span line = viv_take_line(&text);
        if (starts_pattern(line) || !starts_exactly(line, "#")) {
            return starts_pattern(line);
        }
    }
    return false;
}

bool viv_peek_rule_line(viv_source *source, viv_rule_scan *scan, viv_span *line) {
    if (!viv_source_peek_line(source, line)) {
        return false;
    }
    bool starts_comments = !scan->in_comments && starts_exactly(*line, "#");
    scan->in_comments = starts_exactly(*line, "#");
    if (starts_comments && scan->has_table) {
        if (comments_lead_to_pattern(viv_source_look_ahead(source))) {
            return false;
        }
        viv_source_peek_line(source, line);
    }
    if (!may_end_rule(scan, *line)) {
        return true;
    }
    const char *tag = find_closing_tag(*line);
    line->end = tag != NULL ? tag : line->end;
    return !starts_something_else(*line) && (tag == NULL || !viv_span_is_empty(*line));
}

/* Text past the limit is passed without being kept. What has been kept is refused later. */
static viv_status keep(viv_reader *reader, viv_span text) {
    viv_buffer *kept = &reader->named.text;
    return kept->count > VIV_LARGEST_RULE_FILE
               ? VIV_OK
               : viv_buffer_add(kept, text.at, viv_span_length(text), reader->error);
}

static viv_status keep_line(viv_reader *reader, viv_span line) {
    viv_source *source = &reader->source;
    viv_span whole;
    if (viv_source_peek_line(source, &whole) && line.end < whole.end) {
        source->text.at = line.end;
        return keep(reader, line);
    }
    VIV_TRY(keep(reader, line));
    while (!viv_source_pass_line(source, line) && viv_source_peek_line(source, &line)) {
        VIV_TRY(keep(reader, line));
    }
    return keep(reader, viv_span_of("\n"));
}

static bool peek_marked_line(viv_source *source, viv_span *line) {
    if (!viv_source_peek_line(source, line) || !viv_take(line, "#>")) {
        return false;
    }
    line->at += starts_exactly(*line, " ");
    return true;
}

viv_status viv_keep_inline_rule(viv_reader *reader, viv_span line, bool *kept) {
    viv_named_rule *named = &reader->named;
    viv_span name;
    bool is_marked = viv_take(&line, "#>");
    if (!is_marked) {
        viv_take_fence(&line);
    }
    *kept = named->line != 0 && named->text.count == 0 && viv_starts_rule(line, &name) &&
            viv_span_is(name, named->name);
    if (!*kept) {
        return VIV_OK;
    }
    viv_source *source = &reader->source;
    viv_rule_scan scan = {0};
    named->lines_before_text = viv_source_line_number(source) - 1;
    viv_skip_blanks(&line);
    do {
        VIV_TRY(keep_line(reader, line));
    } while (is_marked ? peek_marked_line(source, &line)
                       : viv_peek_rule_line(source, &scan, &line));
    return VIV_OK;
}

bool viv_rule_needs_text(viv_rule rule) {
    const viv_rule_tree *tree = viv_rule_tree_of(&rule);
    return tree != NULL && *viv_rule_tree_source(tree) != '\0';
}

static void put(viv_sink *sink, const char *text) {
    viv_sink_put(sink, text, strlen(text));
}

/* Writes as much of the line as would end the rule early, in a form that means the same in a table.
 * Gives the rest. */
static viv_span escape_endings(viv_sink *sink, viv_span line) {
    if (starts_something_else(line)) {
        put(sink, viv_is_whole_rle_header(line) || viv_starts_with(line, "#") ? "# " : ",");
    }
    for (const char *tag; (tag = find_closing_tag(line)) != NULL;) {
        viv_sink_put(sink, line.at, (size_t)(tag - line.at));
        put(sink, "[.");
        line.at = tag + strlen("[/");
    }
    return line;
}

void viv_write_inline_rule(viv_sink *sink, viv_rule rule, const char *mark) {
    const viv_rule_tree *tree = viv_rule_tree_of(&rule);
    if (tree == NULL || !viv_rule_needs_text(rule)) {
        return;
    }
    put(sink, *mark == '\0' ? "\n" : mark);
    put(sink, "@RULE ");
    put(sink, tree->definition.text);
    put(sink, "\n");
    viv_rule_scan scan = {0};
    for (viv_span text = viv_span_of(viv_rule_tree_source(tree)); !viv_span_is_empty(text);) {
        viv_span line = viv_take_line(&text);
        put(sink, mark);
        line = *mark == '\0' && may_end_rule(&scan, line) ? escape_endings(sink, line) : line;
        viv_sink_put(sink, line.at, viv_span_length(line));
        put(sink, "\n");
    }
}

/* The rule that a file gives. A table is looked for only at the file's end, since it may be there.
 */
#include "base/error.h"
#include "format/reader.h"
#include "rule/parse.h"

#include <stdio.h>

static void spell(viv_span text, char spelling[VIV_RULE_TEXT_SIZE]) {
    size_t length = 0;
    while (!viv_span_is_empty(text) && length + 1 < VIV_RULE_TEXT_SIZE) {
        size_t blank = viv_blank_length(text);
        spelling[length++] = (char)(blank > 0 ? ' ' : *text.at == '\0' ? '?' : *text.at);
        text.at += blank > 0 ? blank : 1;
    }
    spelling[length] = '\0';
}

static viv_status read_only_grid(const char *spelling, viv_header *header, viv_error *error) {
    char life[sizeof "Life" + VIV_RULE_TEXT_SIZE];
    snprintf(life, sizeof life, "Life%s", spelling + strcspn(spelling, ":"));
    return viv_rule_parse(life, &header->rule, &header->grid, error);
}

viv_status viv_reader_set_rule(viv_reader *reader, viv_span text) {
    char spelling[VIV_RULE_TEXT_SIZE];
    char name[VIV_LONGEST_RULE_NAME + 1] = "";
    spell(text = viv_trim(text), spelling);
    viv_spelling_kind kind = viv_kind_of_spelling(spelling, name);
    bool awaits = kind == VIV_TABLE_NAME;
    viv_header *header = &reader->header;
    viv_header before = *header;
    VIV_TRY(awaits ? read_only_grid(spelling, header, reader->error)
                   : viv_rule_parse(spelling, &header->rule, &header->grid, reader->error));
    viv_named_rule *named = &reader->named;
    bool is_same = awaits ? reader->awaits_rule && strcmp(name, named->name) == 0
                          : !reader->awaits_rule && viv_rule_equal(header->rule, before.rule);
    if (reader->has_rule && !(is_same && viv_grid_equal(header->grid, before.grid))) {
        char first[VIV_RULE_TEXT_SIZE];
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "there are two rules, %s and '%.*s'",
                        reader->awaits_rule ? named->name
                                            : viv_rule_text(before.rule, before.grid, first),
                        VIV_QUOTE(text));
    }
    reader->has_rule = true;
    reader->awaits_rule = awaits;
    if (kind != VIV_SPELLED_OUT) {
        named->line = viv_source_line_number(&reader->source);
        memcpy(named->name, name, sizeof name);
    }
    return VIV_OK;
}

viv_status viv_reader_settle_rule(viv_reader *reader, const char *path, const viv_rule *in_use,
                                  uint64_t *line) {
    const viv_named_rule *named = &reader->named;
    viv_rule *rule = &reader->header.rule;
    bool is_inline = false;
    *line = 0;
    if (named->text.count > 0) {
        viv_rule_file file = {named->name,
                              {named->text.at, named->text.at + named->text.count},
                              named->lines_before_text};
        VIV_TRY(viv_rule_of_file(&file, rule, &is_inline, reader->error));
    }
    if (reader->awaits_rule && !is_inline) {
        *line = reader->source.binary ? 0 : named->line;
        VIV_TRY(viv_rule_find_in(named->name,
                                 &(viv_rule_places){path, reader->limits.rule_folders, in_use},
                                 rule, &(viv_grid){0}, reader->error));
    }
    reader->awaits_rule = false;
    *line = reader->top_state >= viv_reader_states(reader) ? reader->top_state_line : 0;
    return viv_reader_check_state(reader, reader->top_state);
}

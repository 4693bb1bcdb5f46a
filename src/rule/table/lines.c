#include "rule/table/lines.h"

static viv_span take_line(viv_rule_lines *lines) {
    viv_span line = viv_take_line(&lines->rest);
    const char *comment = memchr(line.at, '#', viv_span_length(line));
    line.end = comment != NULL ? comment : line.end;
    viv_skip_blanks(&line);
    lines->number++;
    return line;
}

bool viv_take_rule_line(viv_rule_lines *lines, viv_span *line) {
    while (!viv_span_is_empty(lines->rest) && *lines->rest.at != '@') {
        *line = take_line(lines);
        if (!viv_span_is_empty(*line)) {
            return true;
        }
    }
    return false;
}

bool viv_take_rule_section(viv_rule_lines *lines, viv_span *name) {
    while (!viv_span_is_empty(lines->rest)) {
        bool starts_section = *lines->rest.at == '@';
        viv_span line = take_line(lines);
        if (starts_section) {
            return viv_take_token(&line, "", name);
        }
    }
    return false;
}

bool viv_take_rule_number(viv_span *word, uint32_t *number) {
    int64_t value = 0;
    bool found =
        !viv_span_is_empty(*word) && viv_is_digit(*word->at) && viv_take_integer(word, &value);
    *number = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    return found;
}

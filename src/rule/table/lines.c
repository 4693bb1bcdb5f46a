#include "rule/table/lines.h"

#include <strings.h>

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static viv_word take_line(viv_rule_lines *lines) {
    viv_word line = {lines->next, strcspn(lines->next, "#\n")};
    lines->next = strchr(line.at + line.length, '\n') + 1;
    lines->number++;
    for (; line.length > 0 && is_space(*line.at); line.length--) {
        line.at++;
    }
    return line;
}

bool viv_take_rule_line(viv_rule_lines *lines, viv_word *line) {
    while (*lines->next != '\0' && *lines->next != '@') {
        *line = take_line(lines);
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

bool viv_take_rule_section(viv_rule_lines *lines, viv_word *name) {
    while (*lines->next != '\0') {
        bool starts_section = *lines->next == '@';
        viv_word line = take_line(lines);
        if (starts_section) {
            return viv_take_rule_word(&line, "", name);
        }
    }
    return false;
}

static bool divides(char c, const char *separators) {
    while (*separators != '\0' && *separators != c) {
        separators++;
    }
    return *separators != '\0' || is_space(c);
}

bool viv_take_rule_word(viv_word *line, const char *separators, viv_word *word) {
    const char *at = line->at;
    const char *end = at + line->length;
    while (at < end && divides(*at, separators)) {
        at++;
    }
    const char *start = at;
    while (at < end && !divides(*at, separators)) {
        at++;
    }
    *word = (viv_word){start, (size_t)(at - start)};
    *line = (viv_word){at, (size_t)(end - at)};
    return at > start;
}

bool viv_take_keyword(viv_word *line, const char *keyword) {
    size_t length = strlen(keyword);
    if (line->length < length || strncasecmp(line->at, keyword, length) != 0) {
        return false;
    }
    *line = (viv_word){line->at + length, line->length - length};
    return true;
}

size_t viv_read_digits(viv_word word, uint32_t *number) {
    uint64_t value = 0;
    size_t count = 0;
    for (; count < word.length && word.at[count] >= '0' && word.at[count] <= '9'; count++) {
        value = value * 10 + (uint64_t)(word.at[count] - '0');
        value = value < UINT32_MAX ? value : UINT32_MAX;
    }
    *number = (uint32_t)value;
    return count;
}

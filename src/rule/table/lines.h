/* The lines and words of a rule file, whose line ends have been made LF. */
#ifndef VIV_RULE_TABLE_LINES_H
#define VIV_RULE_TABLE_LINES_H

#include "base/error.h"

#include <string.h>

typedef struct viv_word {
    const char *at;
    size_t length;
} viv_word;

/* Every line ends with LF, and a NUL follows the last. */
typedef struct viv_rule_lines {
    const char *next;
    uint64_t number; /* of the line that was last taken */
} viv_rule_lines;

/* Takes the next line that is not blank, without its comment. Gives false at a section's end. */
bool viv_take_rule_line(viv_rule_lines *lines, viv_word *line);
/* Moves past the next line that starts a section, and gives its first word, such as "@TABLE". */
bool viv_take_rule_section(viv_rule_lines *lines, viv_word *name);
/* Takes the next word off the line. Spaces and tabs divide words, as the separators do. */
bool viv_take_rule_word(viv_word *line, const char *separators, viv_word *word);
/* Takes the keyword, in upper or lower case, off the start of the line if it is there. */
bool viv_take_keyword(viv_word *line, const char *keyword);
/* Reads the digits at the start of the word, and gives how many there are. A huge number reads as
 * UINT32_MAX. */
size_t viv_read_digits(viv_word word, uint32_t *number);

static inline bool viv_word_is(viv_word word, const char *text) {
    return word.length == strlen(text) && memcmp(word.at, text, word.length) == 0;
}

/* Gives the arguments of "%.*s", for a message. */
#define VIV_QUOTED(word) (int)((word).length < 40 ? (word).length : 40), (word).at

#endif

/* Each notation has a file of its own, with up to three kinds of function.
 *
 * A reader returns true if the text is a rule that Vivace runs. For a wider family that is a rule
 * with two states and a range of 1, such as 23/3/2. A recogniser only tells whether the text looks
 * like the notation, so that a refusal can name it. A writer returns the end of its text. */
#ifndef VIV_RULE_SPELLINGS_H
#define VIV_RULE_SPELLINGS_H

#include "rule/rule.h"

#include <string.h>

enum {
    VIV_LONGEST_RULE = 2000
};

typedef struct viv_spelling {
    const char *given;                /* as the user wrote it, with any grid */
    char plain[VIV_LONGEST_RULE + 1]; /* in lower case, without spaces or a grid */
    const char *const *folders;       /* of .rule files; may be NULL */
} viv_spelling;

typedef bool viv_rule_reader(const viv_spelling *spelling, viv_rule *rule);
typedef bool viv_rule_recogniser(const char *plain);
typedef char *viv_rule_writer(viv_rule rule, char *text);

viv_rule_reader viv_read_birth_survival, viv_read_generations, viv_read_map, viv_read_wolfram,
    viv_read_larger_than_life;
viv_rule_recogniser viv_is_generations, viv_is_map, viv_is_wolfram, viv_is_larger_than_life;
viv_rule_writer viv_write_birth_survival, viv_write_map, viv_write_wolfram;

/* Gives the counts of a rule that has this name, or else the text itself. */
const char *viv_expand_rule_name(const char *plain);
/* Reads births and survivals from the start of plain text, and returns what follows them. Returns
 * NULL if they are malformed. The neighbourhood's letter, if any, ends the text. */
const char *viv_read_counts(const char *plain, viv_rule *rule);
/* Tells whether only the neighbourhood's letter is left, or nothing. It takes NULL too. */
bool viv_is_end_of_counts(const char *rest);

#define VIV_DIGITS "0123456789"
#define VIV_SPACES " \t\n\v\f\r"

/* Skips the "/2" or "/c2" that gives a Generations rule two states, or returns NULL. */
static inline const char *viv_skip_two_states(const char *text) {
    if (*text != '/' && *text != '_') {
        return NULL;
    }
    text += 1 + (text[1] == 'c');
    text += strspn(text, "0");
    return *text == '2' ? text + 1 : NULL;
}

static inline bool viv_has_counts(const char *plain) {
    return strpbrk(plain, VIV_DIGITS) != NULL && strpbrk(plain, "/_bs") != NULL;
}

static inline bool viv_has_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

#endif

/* Each notation has a file of its own, with up to four kinds of function.
 *
 * A reader returns true if the text is a rule in its notation. A recogniser only tells whether the
 * text looks like the notation, so that a refusal can name it. A loader takes a text that was
 * recognised and that no reader took, and explains its own refusals. A writer returns the end of
 * its text. */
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
} viv_spelling;

typedef bool viv_rule_reader(const viv_spelling *spelling, viv_rule *rule);
typedef bool viv_rule_recogniser(const char *plain);
typedef viv_status viv_rule_loader(const viv_spelling *spelling, viv_rule *rule, viv_error *error);
typedef char *viv_rule_writer(viv_rule rule, char *text);

viv_rule_reader viv_read_birth_survival, viv_read_generations, viv_read_map, viv_read_marks,
    viv_read_wolfram;
viv_rule_loader viv_load_larger_than_life;
viv_rule_recogniser viv_is_generations, viv_is_investigator, viv_is_map, viv_is_wolfram,
    viv_is_larger_than_life;
viv_rule_writer viv_write_birth_survival, viv_write_generations, viv_write_map, viv_write_marks,
    viv_write_wolfram;

/* Reads the two-state MAP rule that stands before the ending of a rule with marks. */
bool viv_read_map_before(const viv_spelling *spelling, const char *ending, viv_rule *rule);
/* Writes the births or the survivals. */
char *viv_write_counts(viv_rule rule, bool survivals, char *text);
const char *viv_neighbourhood_letter(viv_neighbourhood neighbourhood);

/* Under Larger than Life, Golly makes each side that a suffix gives at least twice the range. */
void viv_fit_grid_to_range(viv_rule rule, const char *suffix, viv_grid *grid);

/* Gives the counts of a rule that has this name, or else the text itself. */
const char *viv_expand_rule_name(const char *plain);
/* Reads births and survivals from the start of plain text, and returns what follows them. Returns
 * NULL if they are malformed. The neighbourhood's letter, if any, ends the text. */
const char *viv_read_counts(const char *plain, viv_rule *rule);
/* Tells whether only the neighbourhood's letter is left, or nothing. It takes NULL too. */
bool viv_is_end_of_counts(const char *rest);

#define VIV_DIGITS "0123456789"
#define VIV_SPACES " \t\n\v\f\r"

/* Reads a number of states, and returns what follows it. Returns NULL if it is out of range. */
static inline const char *viv_read_number_of_states(const char *text, int *states) {
    for (*states = 0; *text >= '0' && *text <= '9' && *states <= VIV_MOST_STATES; text++) {
        *states = 10 * *states + (*text - '0');
    }
    return *states >= 2 && *states <= VIV_MOST_STATES ? text : NULL;
}

/* Does that for the "/3" or "/c3" that ends a Generations rule. */
static inline const char *viv_read_last_states(const char *text, int *states) {
    if (*text != '/' && *text != '_') {
        return NULL;
    }
    return viv_read_number_of_states(text + 1 + (text[1] == 'c' || text[1] == 'g'), states);
}

static inline bool viv_has_counts(const char *plain) {
    return strpbrk(plain, VIV_DIGITS) != NULL && strpbrk(plain, "/_bs") != NULL;
}

static inline bool viv_has_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

#endif

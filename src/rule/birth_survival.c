/* Births and survivals are written as counts, such as b3/s23, s23/b3, b3s23 or 23/3. Letters after
 * a count name some of its arrangements, or after a '-' those that are left out, as in b2-a/s12.
 * A last letter h or v gives the hexagonal or the von Neumann neighbourhood. */
#include "base/number.h"
#include "rule/counts.h"
#include "rule/spellings.h"

#include <ctype.h>

static const char *const NEIGHBOURHOOD_LETTERS[] = {
    [VIV_MOORE] = "", [VIV_HEXAGONAL] = "H", [VIV_VON_NEUMANN] = "V"};

/* A count may be given several times. These have a bit for each count. */
typedef struct half {
    char letter;
    unsigned given, with_letters, with_minus;
    uint16_t arrangements[VIV_MOST_NEIGHBOURS + 1];
} half;

/* As in Golly, only the first mention of a count can stand for all of its arrangements. */
static const char *read_count(const char *text, viv_neighbourhood neighbourhood, half *read) {
    int count = *text++ - '0';
    if (count < 0 || count > viv_count_neighbours(neighbourhood)) {
        return NULL;
    }
    const char *letters = viv_arrangement_letters(neighbourhood, count);
    bool except = *text == '-';
    unsigned listed = 0;
    for (text += except; *text != '\0' && strchr(letters, *text) != NULL; text++) {
        listed |= 1U << (strchr(letters, *text) - letters);
    }
    unsigned live = read->arrangements[count];
    if ((except || listed == 0) && (read->given >> count & 1) == 0) {
        live = viv_all_arrangements(neighbourhood, count);
    }
    read->arrangements[count] = (uint16_t)(except ? live & ~listed : live | listed);
    read->given |= 1U << count;
    *(except ? &read->with_minus : &read->with_letters) |= (unsigned)(listed != 0) << count;
    return (read->with_minus & read->with_letters) == 0 ? text : NULL;
}

static bool take_letter(const char **text, half *read) {
    bool found = read->letter == '\0' && (**text == 'b' || **text == 's');
    read->letter = (char)(found ? *(*text)++ : read->letter);
    return found;
}

/* Counts follow their letter. They may also precede it, if a slash keeps the halves apart. */
static const char *read_half(const char *text, bool divided, viv_neighbourhood neighbourhood,
                             half *read) {
    take_letter(&text, read);
    while (text != NULL) {
        if (isdigit((unsigned char)*text)) {
            text = read_count(text, neighbourhood, read);
        } else if (!divided || !take_letter(&text, read)) {
            break;
        }
    }
    return text;
}

static viv_neighbourhood neighbourhood_of(const char *plain) {
    const char *last = plain + strlen(plain) - (*plain != '\0');
    return *last == 'h' ? VIV_HEXAGONAL : *last == 'v' ? VIV_VON_NEUMANN : VIV_MOORE;
}

const char *viv_read_counts(const char *plain, viv_rule *rule) {
    viv_counts counts = {.neighbourhood = neighbourhood_of(plain)};
    half halves[2] = {{0}};
    bool divided = strpbrk(plain, "/_") != NULL;
    const char *rest = read_half(plain, divided, counts.neighbourhood, &halves[0]);
    if (rest == NULL || (divided && *rest != '/' && *rest != '_')) {
        return NULL;
    }
    rest = read_half(rest + divided, divided, counts.neighbourhood, &halves[1]);
    if (rest == NULL ||
        (halves[0].letter == halves[1].letter && (halves[0].letter != '\0' || !divided))) {
        return NULL;
    }
    bool birth_first = halves[0].letter == 'b' || halves[1].letter == 's';
    memcpy(counts.arrangements[0], halves[!birth_first].arrangements, sizeof halves->arrangements);
    memcpy(counts.arrangements[1], halves[birth_first].arrangements, sizeof halves->arrangements);
    *rule = viv_rule_of_counts(&counts);
    return rest;
}

bool viv_is_end_of_counts(const char *rest) {
    return rest != NULL && strlen(rest) == (neighbourhood_of(rest) != VIV_MOORE);
}

bool viv_read_birth_survival(const viv_spelling *spelling, viv_rule *rule) {
    return viv_is_end_of_counts(viv_read_counts(viv_expand_rule_name(spelling->plain), rule));
}

/* The shorter of the two lists is written. In a tie Golly lists the letters that are there, but
 * Catagolue, whose hexagonal rules Golly lacks, lists the one that is not. */
static char *write_letters(char *text, viv_neighbourhood neighbourhood, int count, unsigned live) {
    const char *letters = viv_arrangement_letters(neighbourhood, count);
    unsigned dead = viv_all_arrangements(neighbourhood, count) & ~live;
    if (dead == 0) {
        return text;
    }
    bool except = viv_count_bits(dead) + (neighbourhood == VIV_MOORE) < viv_count_bits(live);
    text = stpcpy(text, except ? "-" : "");
    for (int i = 0; letters[i] != '\0'; i++) {
        if ((except ? dead : live) >> i & 1) {
            *text++ = letters[i];
        }
    }
    return text;
}

char *viv_write_counts(viv_rule rule, bool survivals, char *text) {
    viv_counts counts = viv_counts_of_rule(rule, viv_rule_neighbourhood(rule));
    for (int count = 0; count <= VIV_MOST_NEIGHBOURS; count++) {
        unsigned live = counts.arrangements[survivals][count];
        if (live != 0) {
            *text++ = (char)('0' + count);
            text = write_letters(text, counts.neighbourhood, count, live);
        }
    }
    return text;
}

const char *viv_neighbourhood_letter(viv_neighbourhood neighbourhood) {
    return NEIGHBOURHOOD_LETTERS[neighbourhood];
}

char *viv_write_birth_survival(viv_rule rule, char *text) {
    text = viv_write_counts(rule, false, stpcpy(text, "B"));
    text = viv_write_counts(rule, true, stpcpy(text, "/S"));
    return stpcpy(text, NEIGHBOURHOOD_LETTERS[viv_rule_neighbourhood(rule)]);
}

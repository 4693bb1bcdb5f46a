/* The many ways to write a Life-like rule. Most belong to a wider family's notation, and count only
 * if they come out Life-like. */
#include "pattern/rule_spellings.h"

#include "base/number.h"

#include <stdio.h>
#include <string.h>

enum {
    COUNTS = 9,
    NEIGHBOURHOODS = 512,
    MAP_DIGITS = 86,
    CENTRE = 1 << 4
};

/* Non-totalistic rules tell apart the shapes that a count of neighbours can have, by the first so
 * many of these letters. */
static const char SHAPE_LETTERS[] = "ceaiknjqrytwz";
static const int SHAPES[COUNTS] = {1, 2, 6, 10, 13, 10, 6, 2, 1};

/* Reads the shapes after a count, if any: those listed, or after '-' all others. Returns NULL
 * unless that is all of the count's shapes or none. */
static const char *read_shapes(const char *text, int count, uint16_t *counts) {
    uint64_t listed = 0;
    bool except = *text == '-';
    for (text += except; *text != '\0' && strchr(SHAPE_LETTERS, *text) != NULL; text++) {
        listed |= UINT64_C(1) << strcspn(SHAPE_LETTERS, (char[]){*text, '\0'});
    }
    uint16_t bit = (uint16_t)(1U << count);
    *counts = listed != 0 && except ? *counts & (uint16_t)~bit : *counts | bit;
    return listed == 0 || (listed == viv_low_bits(SHAPES[count]) && listed > 1) ? text : NULL;
}

static bool take_letter(const char **text, char *letter) {
    bool found = *letter == '\0' && (**text == 'b' || **text == 's');
    *letter = (char)(found ? *(*text)++ : *letter);
    return found;
}

/* Counts after their letter, or before it if a slash keeps the halves apart. */
static const char *read_half(const char *text, bool divided, char *letter, uint16_t *counts) {
    take_letter(&text, letter);
    while (text != NULL) {
        if (*text >= '0' && *text <= '8') {
            text = read_shapes(text + 1, *text - '0', counts);
        } else if (!divided || !take_letter(&text, letter)) {
            break;
        }
    }
    return text;
}

bool viv_read_counts_rule(const char *text, viv_rule *rule) {
    char letters[2] = "";
    uint16_t counts[2] = {0};
    bool divided = strpbrk(text, "/_") != NULL;
    text = read_half(text, divided, &letters[0], &counts[0]);
    /* Versions of Golly disagree on what the likes of 23b3 mean. */
    if (text == NULL || (divided ? *text != '/' && *text != '_' : letters[0] == '\0')) {
        return false;
    }
    text = read_half(text + divided, divided, &letters[1], &counts[1]);
    /* A Generations rule with two states has no dying ones. */
    if (text == NULL || !(*text == '\0' || strcmp(text, "/2") == 0 || strcmp(text, "/c2") == 0) ||
        (letters[0] == letters[1] && letters[0] != '\0')) {
        return false;
    }
    bool birth_first = letters[0] == 'b' || letters[1] == 's';
    *rule = (viv_rule){.birth = counts[!birth_first], .survival = counts[birth_first]};
    return true;
}

bool viv_read_map_rule(const char *digits, viv_rule *rule) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (strspn(digits, base64) != MAP_DIGITS ||
        strcspn(digits, ":") != MAP_DIGITS + strspn(digits + MAP_DIGITS, "= ")) {
        return false;
    }
    /* By the centre cell's state and then by its next: the counts that were seen to lead there. */
    uint16_t seen[2][2] = {{0}};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        size_t digit = strcspn(base64, (char[]){digits[cells / 6], '\0'});
        seen[(cells & CENTRE) != 0][digit >> (5 - cells % 6) & 1] |=
            (uint16_t)(1U << viv_count_bits(cells & ~(unsigned)CENTRE));
    }
    *rule = (viv_rule){.birth = seen[0][1], .survival = seen[1][1]};
    return (seen[0][0] & seen[0][1]) == 0 && (seen[1][0] & seen[1][1]) == 0;
}

static uint16_t counts_between(char first, char last) {
    return (uint16_t)(viv_low_bits(last - '0' + 1) & ~viv_low_bits(first - '0'));
}

bool viv_read_range_rule(const char *text, viv_rule *rule) {
    char middle[2], survival[2][2], birth[2][2];
    int length = 0;
    if (sscanf(text, "r1,c%*1[0-2],m%1[01],s%1[0-9]..%1[0-9],b%1[0-9]..%1[0-9],nm%n", middle,
               survival[0], survival[1], birth[0], birth[1], &length) < 5 ||
        length == 0 || text[length] != '\0') {
        return false;
    }
    /* With M1 a live cell counts itself. */
    const int all = (1 << COUNTS) - 1;
    rule->birth = (uint16_t)(counts_between(birth[0][0], birth[1][0]) & all);
    rule->survival =
        (uint16_t)(counts_between(survival[0][0], survival[1][0]) >> (middle[0] - '0') & all);
    return true;
}

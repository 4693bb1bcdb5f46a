/* A MAP rule is its whole truth table in base 64, and its length tells its neighbourhood. The table
 * is in order of the neighbourhood's cells, read row by row as a binary number. */
#include "rule/counts.h"
#include "rule/spellings.h"

#include <strings.h>

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum {
    DIGIT_BITS = 6,
    MOST_DIGITS = VIV_BLOCKS / DIGIT_BITS + 1
};

static size_t count_digits(viv_neighbourhood neighbourhood) {
    return (2U << viv_count_neighbours(neighbourhood)) / DIGIT_BITS + 1;
}

/* These are the cells of a block, from the highest bit of a place in the table. Golly reads the
 * hexagonal rows from the bottom up, but from the top down in a rule with more states. */
static const char *const ORDERS[] = {
    [VIV_MOORE] = "012345678", [VIV_HEXAGONAL] = "7834501", [VIV_VON_NEUMANN] = "13457"};

static const char *order_of(viv_neighbourhood neighbourhood, bool has_states) {
    return has_states && neighbourhood == VIV_HEXAGONAL ? "0134578" : ORDERS[neighbourhood];
}

static unsigned place_in_table(unsigned block, const char *order) {
    unsigned place = 0;
    for (const char *cell = order; *cell != '\0'; cell++) {
        place = place << 1 | (block >> (*cell - '0') & 1);
    }
    return place;
}

static unsigned bit_in_digit(unsigned place) {
    return 1U << (DIGIT_BITS - 1 - place % DIGIT_BITS);
}

bool viv_is_map(const char *plain) {
    return strncmp(plain, "map", 3) == 0 && strlen(plain) > 8;
}

/* Padding may follow the digits. Then comes the ending, if there is one, or else perhaps the number
 * of states of a Generations rule. */
static bool is_end(const char *rest, const char *ending, int *states) {
    rest += strspn(rest, "=" VIV_SPACES);
    if (strncasecmp(rest, ending, strlen(ending)) != 0) {
        return false;
    }
    const char *after =
        *ending == '\0' ? viv_read_last_states(rest, states) : rest + strlen(ending);
    rest = after != NULL ? after + strspn(after, VIV_SPACES) : rest;
    return *rest == '\0' || *rest == ':';
}

static viv_rule decode(const char *digits, viv_neighbourhood neighbourhood, bool has_states) {
    const char *order = order_of(neighbourhood, has_states);
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned place = place_in_table(block, order);
        size_t digit = (size_t)(strchr(BASE64, digits[place / DIGIT_BITS]) - BASE64);
        viv_truth_set(&truth, block, digit & bit_in_digit(place));
    }
    viv_rule simplest = viv_simplest_rule(&truth);
    return neighbourhood == VIV_MOORE && viv_rule_family(simplest) == VIV_FAMILY_LIFE_LIKE
               ? simplest
               : viv_rule_of_truth(VIV_FAMILY_MAP, neighbourhood, &truth);
}

bool viv_read_map_before(const viv_spelling *spelling, const char *ending, viv_rule *rule) {
    const char *start = spelling->given + strspn(spelling->given, VIV_SPACES);
    if (strncasecmp(start, "map", 3) != 0) {
        return false;
    }
    const char *digits = start + 3;
    for (viv_neighbourhood each = VIV_MOORE; each <= VIV_VON_NEUMANN; each++) {
        int states = 0;
        if (strspn(digits, BASE64) >= count_digits(each) &&
            is_end(digits + count_digits(each), ending, &states)) {
            *rule =
                viv_generations_rule(decode(digits, each, states != 0 || *ending != '\0'), states);
            return true;
        }
    }
    return false;
}

bool viv_read_map(const viv_spelling *spelling, viv_rule *rule) {
    return viv_read_map_before(spelling, "", rule);
}

char *viv_write_map(viv_rule rule, char *text) {
    viv_neighbourhood neighbourhood = viv_rule_neighbourhood(rule);
    unsigned digits[MOST_DIGITS] = {0};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned place = place_in_table(block, order_of(neighbourhood, viv_rule_states(rule) > 2));
        digits[place / DIGIT_BITS] |= viv_rule_next_state(rule, block) ? bit_in_digit(place) : 0;
    }
    text = stpcpy(text, "MAP");
    for (size_t i = 0; i < count_digits(neighbourhood); i++) {
        *text++ = BASE64[digits[i]];
    }
    *text = '\0';
    return text;
}

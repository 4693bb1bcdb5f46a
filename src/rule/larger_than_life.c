/* Larger than Life rules are written as in r5,c0,m1,s34..58,b34..45,nm, or 5,34,45,34,58. The HROT
 * notation takes lists of counts, as in r2,c2,s6-9,b7,9,nn. A rule with a range of 1 and two states
 * belongs to another family. */
#include "base/number.h"
#include "rule/counts.h"
#include "rule/spellings.h"

#include <ctype.h>

typedef struct range_one {
    unsigned birth, survival; /* a bit for each count */
    bool counts_itself;
    char shape;
} range_one;

static bool skip(const char **text, const char *expected) {
    bool found = strncmp(*text, expected, strlen(expected)) == 0;
    *text += found ? strlen(expected) : 0;
    return found;
}

static bool read_digit(const char **text, int *digit) {
    *digit = **text - '0';
    if (*digit < 0 || *digit > 9) {
        return false;
    }
    ++*text;
    return !isdigit((unsigned char)**text);
}

/* Reads one count, or the first and last with `dash` between them. */
static bool read_interval(const char **text, const char *dash, unsigned *counts) {
    int first = 0;
    if (!read_digit(text, &first)) {
        return false;
    }
    int last = first;
    if (skip(text, dash) && !read_digit(text, &last)) {
        return false;
    }
    *counts |= (unsigned)(viv_low_bits(last + 1) & ~viv_low_bits(first));
    return true;
}

/* Takes the comma after the list too. */
static bool read_list(const char **text, const char *dash, unsigned *counts) {
    if (!isdigit((unsigned char)**text)) {
        return skip(text, ",") || **text == '\0';
    }
    while (isdigit((unsigned char)**text)) {
        if (!read_interval(text, dash, counts) || !(skip(text, ",") || **text == '\0')) {
            return false;
        }
    }
    return true;
}

static bool read_fields(const char *text, range_one *read) {
    if (skip(&text, "1,")) {
        read->counts_itself = true;
        return read_interval(&text, ",", &read->birth) && skip(&text, ",") &&
               read_interval(&text, ",", &read->survival) && *text == '\0';
    }
    if (!skip(&text, "r1,c0,") && !skip(&text, "r1,c1,") && !skip(&text, "r1,c2,")) {
        return false;
    }
    read->counts_itself = skip(&text, "m1,");
    const char *dash = read->counts_itself || skip(&text, "m0,") ? ".." : "-";
    if (!skip(&text, "s") || !read_list(&text, dash, &read->survival) || !skip(&text, "b") ||
        !read_list(&text, dash, &read->birth)) {
        return false;
    }
    if (text[0] == 'n' && text[1] != '\0') {
        read->shape = text[1];
        text += 2;
    }
    return *text == '\0';
}

bool viv_read_larger_than_life(const viv_spelling *spelling, viv_rule *rule) {
    /* At a range of 1 these shapes come to the same cells. */
    static const char *const shapes[] = {
        [VIV_MOORE] = "mc*#", [VIV_HEXAGONAL] = "ha", [VIV_VON_NEUMANN] = "n2+b"};
    range_one read = {.shape = 'm'};
    if (!read_fields(spelling->plain, &read)) {
        return false;
    }
    for (viv_neighbourhood each = VIV_MOORE; each <= VIV_VON_NEUMANN; each++) {
        if (strchr(shapes[each], read.shape) != NULL) {
            viv_counts counts = {.neighbourhood = each};
            for (int count = 0; count <= viv_count_neighbours(each); count++) {
                uint16_t all = viv_all_arrangements(each, count);
                counts.arrangements[0][count] = read.birth >> count & 1 ? all : 0;
                counts.arrangements[1][count] =
                    read.survival >> (count + read.counts_itself) & 1 ? all : 0;
            }
            *rule = viv_rule_of_counts(&counts);
            return true;
        }
    }
    return false;
}

bool viv_is_larger_than_life(const char *plain) {
    return isdigit((unsigned char)plain[plain[0] == 'r']) && strchr(plain, ',') != NULL;
}

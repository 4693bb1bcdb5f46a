/* Larger than Life rules are written as in r5,c0,m1,s34..58,b34..45,nm, or 5,34,45,34,58. The HROT
 * notation takes lists of counts, as in r2,c2,s6-9,b7,9,nn. A rule that counts the nearest
 * neighbours of cells with two states is given to another family. */
#include "rule/larger_than_life.h"

#include "base/error.h"
#include "base/number.h"
#include "rule/counts.h"
#include "rule/definition.h"
#include "rule/spellings.h"

#include <ctype.h>
#include <stdio.h>

enum {
    LONGEST_GAUSSIAN_RANGE = 50,
    LARGEST_NUMBER = 99999999 /* no count is as large */
};

#define HEX_DIGITS VIV_DIGITS "abcdef"

typedef struct reading {
    const char *at;
    const char *given; /* for messages */
    viv_ltl_rule *rule;
    bool is_hrot, counts_itself, is_hexagonal;
    const char *shape_text;
    viv_ltl_counts written[2]; /* the rule's counts, as the text has them */
} reading;

#define REFUSE(self, error, format, ...)                                                           \
    VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.80s' is not a rule; " format, (self)->given, __VA_ARGS__)

static bool skip(reading *self, const char *expected) {
    bool found = strncmp(self->at, expected, strlen(expected)) == 0;
    self->at += found ? strlen(expected) : 0;
    return found;
}

static bool read_number(reading *self, int32_t *number) {
    const char *start = self->at;
    for (*number = 0; isdigit((unsigned char)*self->at); self->at++) {
        *number = (int32_t)viv_min(10 * *number + (*self->at - '0'), LARGEST_NUMBER);
    }
    return self->at > start;
}

/* Keeps the intervals in order, and joins those that touch. */
static void add_interval(viv_ltl_counts *counts, viv_ltl_interval added) {
    int first = 0;
    while (first < counts->count && counts->at[first].last + 1 < added.first) {
        first++;
    }
    int end = first;
    for (; end < counts->count && counts->at[end].first <= added.last + 1; end++) {
        added.first = (int32_t)viv_min(added.first, counts->at[end].first);
        added.last = (int32_t)viv_max(added.last, counts->at[end].last);
    }
    memmove(counts->at + first + 1, counts->at + end, (size_t)(counts->count - end) * sizeof added);
    counts->at[first] = added;
    counts->count += first + 1 - end;
}

/* Reads one count, or the first and last with `dash` between them, and then any comma. */
static bool read_interval(reading *self, const char *dash, viv_ltl_counts *counts) {
    viv_ltl_interval read;
    if (!read_number(self, &read.first)) {
        return false;
    }
    read.last = read.first;
    if ((skip(self, dash) && !read_number(self, &read.last)) || read.last < read.first) {
        return false;
    }
    add_interval(counts, read);
    return skip(self, ",") || *self->at == '\0';
}

static bool read_counts(reading *self, viv_ltl_counts *counts) {
    if (!self->is_hrot) {
        return read_interval(self, "..", counts);
    }
    bool is_sound = isdigit((unsigned char)*self->at) || skip(self, ",") || *self->at == '\0';
    while (is_sound && isdigit((unsigned char)*self->at)) {
        is_sound = read_interval(self, "-", counts);
    }
    return is_sound;
}

/* Reads all that comes before the neighbourhood. */
static bool read_fields(reading *self) {
    viv_ltl_rule *rule = self->rule;
    const bool has_letters = skip(self, "r");
    if (!read_number(self, &rule->range) || !skip(self, ",")) {
        return false;
    }
    if (!has_letters) {
        self->counts_itself = true;
        return read_interval(self, ",", &self->written[0]) &&
               read_interval(self, ",", &self->written[1]) && *self->at == '\0';
    }
    if (!skip(self, "c") || !read_number(self, &rule->states) || !skip(self, ",")) {
        return false;
    }
    self->counts_itself = skip(self, "m1,");
    self->is_hrot = !self->counts_itself && !skip(self, "m0,");
    return skip(self, "s") && read_counts(self, &self->written[1]) && skip(self, "b") &&
           read_counts(self, &self->written[0]);
}

static int take_hex_digit(reading *self) {
    return (int)(strchr(HEX_DIGITS, *self->at++) - HEX_DIGITS);
}

/* Each bit is a cell, but for the middle one. */
static viv_status read_custom_shape(reading *self, int cells, viv_error *error) {
    if (strspn(self->at, HEX_DIGITS) != (size_t)cells / 4) {
        return REFUSE(self, error, "at this range N@ takes %d hexadecimal digits", cells / 4);
    }
    for (int bit = 0, digit = 0; bit < cells - 1; bit++) {
        digit = bit % 4 == 0 ? take_hex_digit(self) : digit;
        self->rule->weights[bit + (bit >= cells / 2)] = (int8_t)(digit >> (3 - bit % 4) & 1);
    }
    self->rule->weights[cells / 2] = 1;
    return VIV_OK;
}

/* A weight has a sign bit and a magnitude. */
static viv_status read_weights(reading *self, int cells, viv_error *error) {
    viv_ltl_rule *rule = self->rule;
    const int digits = (int)strspn(self->at, HEX_DIGITS);
    if (digits != cells && digits != 2 * cells) {
        return REFUSE(self, error, "at this range NW takes %d or %d hexadecimal digits", cells,
                      2 * cells);
    }
    const int sign = digits == cells ? 0x8 : 0x80;
    for (int i = 0; i < cells; i++) {
        int bits = take_hex_digit(self);
        bits = digits == cells ? bits : 16 * bits + take_hex_digit(self);
        rule->weights[i] = (int8_t)(bits & sign ? sign - bits : bits);
    }
    rule->has_state_weights = skip(self, ",");
    if (rule->has_state_weights && strspn(self->at, HEX_DIGITS) != (size_t)rule->states) {
        return REFUSE(self, error, "each of its %d states takes one hexadecimal digit",
                      rule->states);
    }
    for (int state = 0; rule->has_state_weights && state < rule->states; state++) {
        rule->state_weights[state] = (uint8_t)take_hex_digit(self);
    }
    return VIV_OK;
}

static viv_status read_shape(reading *self, viv_error *error) {
    viv_ltl_rule *rule = self->rule;
    self->at = *self->at == '\0' ? "nm" : self->at;
    self->shape_text = self->at;
    const bool has_letter = skip(self, "n") && *self->at != '\0';
    rule->shape = (char)(has_letter ? *self->at++ : '?');
    const int cells = (2 * rule->range + 1) * (2 * rule->range + 1);
    const bool has_digits = rule->shape == '@' || rule->shape == 'w';
    if (has_digits) {
        VIV_TRY((rule->shape == '@' ? read_custom_shape : read_weights)(self, cells, error));
    }
    if (rule->shape == 'l' || (has_digits && skip(self, "l"))) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "'%.80s' is a Larger than Life rule on a triangular grid, which is not "
                        "supported",
                        self->given);
    }
    self->is_hexagonal = has_digits ? skip(self, "h") : strchr("ha3", rule->shape) != NULL;
    if (strchr("mnc2bd+x*#ha3gw@", rule->shape) == NULL || *self->at != '\0') {
        return REFUSE(self, error, "its neighbourhood is N and one of %s",
                      "M N C 2 B D + X * # H A 3 G W @");
    }
    if (rule->shape == 'g' && rule->range > LONGEST_GAUSSIAN_RANGE) {
        return REFUSE(self, error, "a Gaussian has a range of at most %d", LONGEST_GAUSSIAN_RANGE);
    }
    return VIV_OK;
}

static bool has_count(const viv_ltl_counts *counts, int32_t count) {
    bool found = false;
    for (int i = 0; i < counts->count; i++) {
        found |= count >= counts->at[i].first && count <= counts->at[i].last;
    }
    return found;
}

/* Checks the written counts as Golly does, and makes those that include the middle cell. */
static viv_status settle_counts(reading *self, viv_error *error) {
    viv_ltl_rule *rule = self->rule;
    int32_t positive = 0;
    int32_t negative = 0;
    viv_ltl_add_up_weights(rule, &positive, &negative);
    int32_t heaviest = 0;
    for (int state = 0; state < rule->states; state++) {
        heaviest = (int32_t)viv_max(heaviest, rule->state_weights[state]);
    }
    /* A list of weights gives the middle cell its own. */
    const int middle = rule->shape != 'w';
    const int32_t most = positive * heaviest - middle + self->counts_itself;
    for (int state = 0; state < 2; state++) {
        viv_ltl_counts *counts = &rule->counts[state];
        *counts = self->written[state];
        const int32_t least = state == 1 && self->counts_itself;
        const int shift = state == 1 && !self->counts_itself ? middle : 0;
        for (viv_ltl_interval *at = counts->at; at < counts->at + counts->count; at++) {
            if (at->first < least || at->last > most) {
                return REFUSE(self, error, "its counts for %s go from %d to %d",
                              state == 1 ? "survival" : "birth", least, most);
            }
            *at = (viv_ltl_interval){at->first + shift, at->last + shift};
        }
        rule->uniform[state] = (positive + negative) * rule->state_weights[state];
    }
    rule->backgrounds[1] = has_count(&rule->counts[0], rule->uniform[0]);
    rule->backgrounds[0] = rule->backgrounds[1] && has_count(&rule->counts[1], rule->uniform[1]);
    if (rule->backgrounds[1] && rule->states > 2) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "a Larger than Life rule with B0 is supported only with two states");
    }
    return VIV_OK;
}

static viv_status read_rule(reading *self, viv_error *error) {
    viv_ltl_rule *rule = self->rule;
    *rule = (viv_ltl_rule){.state_weights = {0, 1}};
    if (!read_fields(self)) {
        return REFUSE(self, error, "write one for Larger than Life like %s",
                      "R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,B7,9,NN");
    }
    if (rule->range < 1 || rule->range > VIV_LTL_LONGEST_RANGE || rule->states > VIV_MOST_STATES) {
        return REFUSE(self, error, "Larger than Life has a range of 1 to %d, and up to %d states",
                      VIV_LTL_LONGEST_RANGE, VIV_MOST_STATES);
    }
    rule->states = (int)viv_max(rule->states, 2);
    VIV_TRY(read_shape(self, error));
    return settle_counts(self, error);
}

static char *write_counts(const reading *self, int state, char *text) {
    text = stpcpy(text, state == 1 ? ",S" : ",B");
    for (int i = 0; i < self->written[state].count; i++) {
        const viv_ltl_interval at = self->written[state].at[i];
        text += sprintf(text, i == 0 ? "%d" : ",%d", at.first);
        if (!self->is_hrot || at.last > at.first) {
            text += sprintf(text, self->is_hrot ? "-%d" : "..%d", at.last);
        }
    }
    return text;
}

/* The text is at most 20 characters longer than that which was read. */
static void write_rule(const reading *self, char *text) {
    const viv_ltl_rule *rule = self->rule;
    text += sprintf(text, "R%d,C%d", rule->range, rule->states > 2 ? rule->states : 0);
    if (!self->is_hrot) {
        text += sprintf(text, ",M%d", self->counts_itself);
    }
    text = write_counts(self, 0, write_counts(self, 1, text));
    if (!self->is_hrot || rule->shape != 'm') {
        for (sprintf(text, ",%s", self->shape_text); *text != '\0'; text++) {
            *text = (char)toupper((unsigned char)*text);
        }
    }
}

static bool make_nearest_rule(const viv_ltl_rule *full, viv_rule *rule) {
    /* At a range of 1 these shapes come to the same cells. */
    static const char *const shapes[] = {
        [VIV_MOORE] = "mc*#", [VIV_HEXAGONAL] = "ha", [VIV_VON_NEUMANN] = "n2+b"};
    for (viv_neighbourhood each = VIV_MOORE; each <= VIV_VON_NEUMANN; each++) {
        if (full->range == 1 && full->states == 2 && strchr(shapes[each], full->shape) != NULL) {
            viv_counts counts = {.neighbourhood = each};
            for (int count = 0; count <= viv_count_neighbours(each); count++) {
                uint16_t all = viv_all_arrangements(each, count);
                counts.arrangements[0][count] = has_count(&full->counts[0], count) ? all : 0;
                counts.arrangements[1][count] = has_count(&full->counts[1], count + 1) ? all : 0;
            }
            *rule = viv_rule_of_counts(&counts);
            return true;
        }
    }
    return false;
}

viv_status viv_load_larger_than_life(const viv_spelling *spelling, viv_rule *rule,
                                     viv_error *error) {
    viv_ltl_rule full;
    reading self = {viv_expand_rule_name(spelling->plain), spelling->given, &full};
    VIV_TRY(read_rule(&self, error));
    if (make_nearest_rule(&full, rule)) {
        return VIV_OK;
    }
    viv_definition definition;
    memset(&definition, 0, sizeof definition);
    definition.bytes = sizeof definition;
    definition.symmetries = viv_ltl_symmetries(&full);
    memcpy(definition.backgrounds, full.backgrounds, sizeof full.backgrounds);
    write_rule(&self, definition.text);
    if (strlen(definition.text) > VIV_LONGEST_RULE) {
        return REFUSE(&self, error, "it has more than %d characters", VIV_LONGEST_RULE);
    }
    const viv_neighbourhood neighbourhood = self.is_hexagonal   ? VIV_HEXAGONAL
                                            : full.shape == 'n' ? VIV_VON_NEUMANN
                                                                : VIV_MOORE;
    const viv_rule_outline outline = {VIV_FAMILY_LARGER_THAN_LIFE, neighbourhood, full.states,
                                      full.range};
    return viv_rule_of_definition(rule, outline, &definition, error);
}

void viv_ltl_expand(viv_rule rule, viv_ltl_rule *full) {
    const char *text = ((const viv_definition *)rule.extension.definition)->text;
    char plain[VIV_LONGEST_RULE + 1] = "";
    for (size_t i = 0; text[i] != '\0'; i++) {
        plain[i] = (char)tolower((unsigned char)text[i]);
    }
    (void)read_rule(&(reading){plain, text, full}, NULL);
}

bool viv_is_larger_than_life(const char *plain) {
    plain = viv_expand_rule_name(plain);
    return isdigit((unsigned char)plain[plain[0] == 'r']) && strchr(plain, ',') != NULL;
}

void viv_fit_grid_to_range(viv_rule rule, const char *suffix, viv_grid *grid) {
    const bool is_plain = grid->kind <= VIV_GRID_BOX || grid->kind >= VIV_GRID_TUBE;
    if (viv_rule_family(rule) == VIV_FAMILY_LARGER_THAN_LIFE && is_plain &&
        strpbrk(suffix, VIV_DIGITS) != NULL) {
        const int64_t least = 2 * (int64_t)viv_rule_range(rule);
        *grid = (viv_grid){suffix[0] == 't' ? VIV_GRID_TORUS : VIV_GRID_BOX,
                           viv_max(grid->width, least), viv_max(grid->height, least)};
    }
}

/* Under a Wolfram rule, such as w30, each row of cells is the next generation of a one-dimensional
 * automaton. The three cells above a dead one pick a bit of the number. Live cells never die. */
#include "rule/spellings.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROW_ABOVE = 07
};

/* The west cell is the highest bit. */
static unsigned bit_of(unsigned block) {
    return viv_block_transformed(block & ROW_ABOVE, VIV_FLIP_X);
}

bool viv_is_wolfram(const char *plain) {
    return plain[0] == 'w' && plain[1] != '\0' && viv_has_only(plain + 1, VIV_DIGITS);
}

bool viv_read_wolfram(const viv_spelling *spelling, viv_rule *rule) {
    if (!viv_is_wolfram(spelling->plain)) {
        return false;
    }
    unsigned long number = strtoul(spelling->plain + 1, NULL, 10);
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        viv_truth_set(&truth, block, block & VIV_BLOCK_CENTRE || number >> bit_of(block) & 1);
    }
    *rule = viv_rule_of_truth(VIV_FAMILY_WOLFRAM, VIV_MOORE, &truth);
    return number <= 254 && number % 2 == 0;
}

char *viv_write_wolfram(viv_rule rule, char *text) {
    unsigned number = 0;
    for (unsigned block = 0; block <= ROW_ABOVE; block++) {
        number |= (unsigned)viv_rule_next_state(rule, block) << bit_of(block);
    }
    return text + snprintf(text, sizeof "W254", "W%u", number & 0xff);
}

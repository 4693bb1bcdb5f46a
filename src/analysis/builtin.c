#include <vivace/builtin.h>
#include <vivace/format.h>

#include "base/error.h"
#include "base/number.h"
#include "format/apgcode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry {
    const char *name;
    const char *other_names; /* in plain spelling, between spaces */
    const char *apgcode;     /* NULL unless it is one periodic object */
    const char *rle;
} entry;

static const entry ENTRIES[] = {
    {"glider", "", "xq4_153", "bo$2bo$3o!"},
    {"lwss", "lightweightspaceship", "xq4_6frc", "bo2bo$o$o3bo$4o!"},
    {"mwss", "middleweightspaceship", "xq4_27dee6", "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "heavyweightspaceship", "xq4_27deee6", "3b2o$bo4bo$o$o5bo$6o!"},
    {"loafer", "", "xq7_3nw17862z6952", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
    {"copperhead", "", "xq10_o5995ozes88sezw33",
     "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!"},

    {"block", "", "xs4_33", "2o$2o!"},
    {"beehive", "hive", "xs6_696", "b2o$o2bo$b2o!"},
    {"loaf", "", "xs7_2596", "b2o$o2bo$bobo$2bo!"},
    {"boat", "", "xs5_253", "2o$obo$bo!"},
    {"ship", "", "xs6_356", "2o$obo$b2o!"},
    {"tub", "", "xs4_252", "bo$obo$bo!"},
    {"pond", "", "xs8_6996", "b2o$o2bo$o2bo$b2o!"},
    {"long-boat", "", "xs7_25ac", "2b2o$bobo$obo$bo!"},
    {"ship-tie", "halffleet", "xs12_g8o653z11", "2o$obo$b2o$3b2o$3bobo$4b2o!"},
    {"barge", "", "xs6_25a4", "bo$obo$bobo$2bo!"},
    {"half-bakery", "biloaf", "xs14_g88m952z121", "bo$obo$o2bo$b2obo$3bobo$3bo2bo$4b2o!"},
    {"mango", "cigar", "xs8_69ic", "b2o$o2bo$bo2bo$2b2o!"},
    {"eater", "eater1 fishhook", "xs7_178c", "2o$obo$2bo$2b2o!"},
    {"long-barge", "", "xs8_25ak8", "bo$obo$bobo$2bobo$3bo!"},
    {"aircraft-carrier", "carrier", "xs6_39c", "2o$o2bo$2b2o!"},
    {"paperclip", "", "xs14_69bqic", "2b2o$bo2bo$bob2o$2obo$o2bo$b2o!"},
    {"long-ship", "", "xs8_35ac", "2o$obo$bobo$2b2o!"},
    {"integral-sign", "integral", "xs9_31ego", "3b2o$2bobo$2bo$obo$2o!"},
    {"shillelagh", "", "xs8_3pm", "2o$o2b2o$b2obo!"},
    {"boat-tie", "", "xs10_g8o652z01", "bo$obo$b2o$3b2o$3bobo$4bo!"},
    {"snake", "", "xs6_bd", "2obo$ob2o!"},
    {"big-s", "", "xs14_g88b96z123", "4b2o$3bo2bo$3bob2o$2obo$o2bo$b2o!"},
    {"bi-pond", "", "xs16_g88m996z1221", "b2o$o2bo$o2bo$b2ob2o$3bo2bo$3bo2bo$4b2o!"},
    {"hat", "", "xs9_4aar", "2bo$bobo$bobo$2ob2o!"},
    {"bi-block", "", "xs8_rr", "2o$2o2$2o$2o!"},

    {"blinker", "", "xp2_7", "3o!"},
    {"toad", "", "xp2_7e", "b3o$3o!"},
    {"beacon", "", "xp2_318c", "2o$o$3bo$2b2o!"},
    {"clock", "", "xp2_2a54", "2bo$obo$bobo$bo!"},
    {"pulsar", "", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"figure-eight", "figure8", "xp8_gk2gb3z11", "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"pentadecathlon", "pd", "xp15_4r4z4r4", "2bo4bo$2ob4ob2o$2bo4bo!"},

    {"traffic-light", "trafficlights tl", NULL, "2b3o2$o5bo$o5bo$o5bo2$2b3o!"},
    {"honey-farm", "hf", NULL,
     "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!"},
    {"blockade", "", NULL, "21b2o$21b2o3$b2o17b2o$b2o17b2o3$2o$2o!"},
    {"half-blockade", "", NULL, "b2o$b2o3$2o$2o!"},
    {"wide-half-blockade", "", NULL, "b2o$b2o4$2o$2o!"},
    {"half-traffic-light", "", NULL, "o$o$o2$2b3o!"},
    {"three-quarter-traffic-light", "", NULL, "o5bo$o5bo$o5bo2$2b3o!"},
    {"blinker-pair", "", NULL, "o$o$o7$4b3o!"},
    {"teardrop", "", NULL, "7bo$6bobo$6bobo$7bo3$b2o$o2bo$b2o!"},
    {"block-and-hive", "", NULL, "bo$obo$obo$bo3$2o$2o!"},

    {"gosper-gun", "gosperglidergun glidergun gosper gun", NULL,
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
     "11bo3bo$12b2o!"},
    {"simkin-gun", "simkinglidergun simkin", NULL,
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$"
     "21b3o$23bo!"},

    {"r-pentomino", "r rpent fpentomino", NULL, "b2o$2o$bo!"},
    {"b-heptomino", "b", NULL, "ob2o$3o$bo!"},
    {"pi", "piheptomino", NULL, "3o$obo$obo!"},
    {"herschel", "h", NULL, "o$obo$3o$2bo!"},
    {"century", "", NULL, "2b2o$3o$bo!"},
    {"thunderbird", "", NULL, "3o2$bo$bo$bo!"},
    {"diehard", "", NULL, "6bo$2o$bo3b3o!"},
    {"switch-engine", "", NULL, "bobo$o$bo2bo$3b3o!"},
    {"acorn", "", NULL, "bo$3bo$2o2b3o!"},
    {"rabbits", "", NULL, "o3b3o$3o2bo$bo!"},
    {"lidka", "", NULL, "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"},
};

enum {
    ENTRY_COUNT = sizeof ENTRIES / sizeof *ENTRIES,
    LONGEST_NAME = 40,
    LONGEST_TEXT = 256,
    LONGEST_SIDE = 64
};

const char *viv_builtin_name(size_t index) {
    return index < ENTRY_COUNT ? ENTRIES[index].name : NULL;
}

const char *viv_builtin_with_apgcode(const char *apgcode) {
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        if (ENTRIES[i].apgcode != NULL && strcmp(ENTRIES[i].apgcode, apgcode) == 0) {
            return ENTRIES[i].name;
        }
    }
    return NULL;
}

/* Lower case with no separators, cut to a length that no name reaches. */
static void spell_plainly(const char *name, char plain[LONGEST_NAME + 1]) {
    size_t length = 0;
    for (; *name != '\0' && length < LONGEST_NAME; name++) {
        if (strchr(" -_", *name) == NULL) {
            plain[length++] = (char)tolower((unsigned char)*name);
        }
    }
    plain[length] = '\0';
}

/* Letters added, dropped, changed or swapped, to turn `typed` into `length` letters of `known`. */
static int64_t count_typos(const char *typed, const char *known, size_t length) {
    int64_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    size_t typed_length = strlen(typed);
    for (size_t i = 0; i <= typed_length; i++) {
        for (size_t k = 0; k <= length; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = (int64_t)(i + k);
                continue;
            }
            cost[i][k] = viv_min(viv_min(cost[i - 1][k], cost[i][k - 1]) + 1,
                                 cost[i - 1][k - 1] + (typed[i - 1] != known[k - 1]));
            if (i > 1 && k > 1 && typed[i - 1] == known[k - 2] && typed[i - 2] == known[k - 1]) {
                cost[i][k] = viv_min(cost[i][k], cost[i - 2][k - 2] + 1);
            }
        }
    }
    return cost[typed_length][length];
}

static int64_t fewest_typos(const char *typed, const entry *candidate) {
    char plain[LONGEST_NAME + 1];
    spell_plainly(candidate->name, plain);
    int64_t fewest = count_typos(typed, plain, strlen(plain));
    for (const char *other = candidate->other_names; *other != '\0';) {
        size_t length = strcspn(other, " ");
        fewest = viv_min(fewest, count_typos(typed, other, length));
        other += length + (other[length] == ' ');
    }
    return fewest;
}

viv_status viv_builtin(viv_pattern **pattern, const char *name, viv_error *error) {
    char typed[LONGEST_NAME + 1];
    spell_plainly(name, typed);
    const entry *nearest = ENTRIES;
    int64_t fewest = INT64_MAX;
    for (size_t i = 0; i < ENTRY_COUNT && fewest > 0; i++) {
        if (strcmp(ENTRIES[i].name, name) == 0) { /* a hunt asks for twenty as it starts */
            fewest = 0;
            nearest = &ENTRIES[i];
        }
    }
    for (size_t i = 0; i < ENTRY_COUNT && fewest > 0; i++) {
        int64_t typos = fewest_typos(typed, &ENTRIES[i]);
        if (typos < fewest) {
            fewest = typos;
            nearest = &ENTRIES[i];
        }
    }
    if (fewest > (int64_t)strlen(typed) / 3) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "no built-in pattern is called '%.80s'", name);
    }
    if (fewest > 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "no built-in pattern is called '%.80s'; did you mean %s?", name,
                        nearest->name);
    }
    char text[LONGEST_TEXT];
    int length = snprintf(text, sizeof text, "#N %s\n%s", nearest->name, nearest->rle);
    return viv_read_text(pattern, text, (size_t)length, nearest->name,
                         &(viv_limits){.memory = UINT64_MAX}, error);
}

/* The same text for all orientations. NULL for a pattern larger than any built-in one. */
static char *shape_of(const viv_pattern *pattern) {
    uint64_t rows[LONGEST_SIDE];
    viv_bitmap cells = {viv_pattern_bounds(pattern), 1, rows};
    char *shape = NULL;
    if (cells.area.width <= LONGEST_SIDE && cells.area.height <= LONGEST_SIDE) {
        viv_pattern_read(pattern, &cells);
        viv_wechsler_canonical(&cells, &shape, NULL);
    }
    return shape;
}

const char *viv_builtin_with_cells(const viv_pattern *pattern) {
    bool is_life = viv_rule_equal(viv_pattern_header(pattern)->rule, viv_rule_life());
    char *wanted = is_life ? shape_of(pattern) : NULL;
    const char *name = NULL;
    const viv_limits limits = {.memory = UINT64_MAX};
    for (size_t i = 0; i < ENTRY_COUNT && wanted != NULL && name == NULL; i++) {
        const char *rle = ENTRIES[i].rle;
        viv_pattern *known = NULL;
        viv_status status = viv_read_text(&known, rle, strlen(rle), ENTRIES[i].name, &limits, NULL);
        char *shape = status == VIV_OK ? shape_of(known) : NULL;
        name = shape != NULL && strcmp(shape, wanted) == 0 ? ENTRIES[i].name : NULL;
        free(shape);
        viv_pattern_free(known);
    }
    free(wanted);
    return name;
}

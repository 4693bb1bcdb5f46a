/* Rule tables and trees, from the text of a .rule file. */
#include "support/support.h"

#include "rule/table/rule_file.h"

#include <stdio.h>
#include <stdlib.h>

#define TABLE(states, neighbourhood, symmetries)                                                   \
    "@RULE Test\n@TABLE\nn_states:" #states "\nneighborhood:" #neighbourhood                       \
    "\nsymmetries:" #symmetries "\n"
#define SMALL_TABLE TABLE(3, vonNeumann, none)
#define TREE(nodes) "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=" #nodes "\n"

enum {
    STATES = 3,
    VARIABLES = 4,
    TRANSITIONS = 12
};

static viv_status try_rule(const char *text, viv_rule *rule) {
    bool has_rule = false;
    viv_rule_file file = {"Test", viv_span_of(text)};
    viv_status status = viv_rule_of_file(&file, rule, &has_rule, &test_error);
    assert_true(has_rule || status != VIV_OK);
    return status;
}

static viv_rule rule_of(const char *text) {
    viv_rule rule;
    assert_ok(try_rule(text, &rule));
    return rule;
}

/* The block is nine digits, in rows. */
static int next_state(viv_rule rule, const char *digits) {
    uint8_t block[VIV_BLOCK_CELLS];
    for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
        block[i] = (uint8_t)(digits[i] - '0');
    }
    return viv_rule_tree_next(viv_rule_tree_of(&rule), block);
}

typedef struct shape {
    const char *neighbourhood, *symmetries;
    const char *ring; /* the neighbours' places in the block */
    int turns;        /* 0 for every order */
    bool reflects;
} shape;

static const shape SHAPES[] = {
    {"vonNeumann", "none", "1573", 1},
    {"vonNeumann", "rotate4", "1573", 4},
    {"vonNeumann", "rotate4reflect", "1573", 4, true},
    {"vonNeumann", "reflect_horizontal", "1573", 1, true},
    {"vonNeumann", "permute", "1573", 0},
    {"Moore", "none", "12587630", 1},
    {"Moore", "rotate4", "12587630", 4},
    {"Moore", "rotate8", "12587630", 8},
    {"Moore", "rotate4reflect", "12587630", 4, true},
    {"Moore", "rotate8reflect", "12587630", 8, true},
    {"Moore", "reflect_horizontal", "12587630", 1, true},
    {"Moore", "permute", "12587630", 0},
    {"hexagonal", "none", "158730", 1},
    {"hexagonal", "rotate2", "158730", 2},
    {"hexagonal", "rotate3", "158730", 3},
    {"hexagonal", "rotate6", "158730", 6},
    {"hexagonal", "rotate6reflect", "158730", 6, true},
    {"hexagonal", "permute", "158730", 0},
    {"oneDimensional", "none", "35", 1},
    {"oneDimensional", "reflect", "35", 2},
    {"oneDimensional", "permute", "35", 0},
};

/* The variables are a to d. A transition is a digit or a letter for each input, and the output. */
static const char *const VALUES[VARIABLES] = {"012", "21", "02", "210"};
typedef char transition[VIV_BLOCK_CELLS + 2];

static bool fits(char term, uint8_t state) {
    return term >= 'a' ? strchr(VALUES[term - 'a'], '0' + state) != NULL : term == '0' + state;
}

static bool fits_in_any_order(const char *terms, const char *ring, const uint8_t *block,
                              unsigned used) {
    bool found = *ring == '\0';
    for (size_t i = 0; terms[i + 1] != '\0' && !found; i++) {
        bool is_tried = false;
        for (size_t k = 0; k < i; k++) {
            is_tried |= terms[k] == terms[i] && (used >> k & 1) == 0;
        }
        found = !is_tried && (used >> i & 1) == 0 && fits(terms[i], block[*ring - '0']) &&
                fits_in_any_order(terms, ring + 1, block, used | 1U << i);
    }
    return found;
}

static bool matches(const shape *form, const char *terms, const uint8_t *block) {
    const int count = (int)strlen(form->ring);
    bool found = form->turns == 0 && fits_in_any_order(terms + 1, form->ring, block, 0);
    for (int way = 0; way < form->turns << form->reflects && !found; way++) {
        found = true;
        for (int i = 0; i < count; i++) {
            int place = ((way < form->turns ? i : count - i) + way * count / form->turns) % count;
            found &= fits(terms[1 + i], block[form->ring[place] - '0']);
        }
    }
    return found && fits(terms[0], block[VIV_CELL_CENTRE]);
}

/* Binds the repeated variables from `name` down to a. Gives the output, or -1 for no match. */
static int apply(const shape *form, const char *terms, char name, const uint8_t *block) {
    if (name < 'a') {
        return matches(form, terms, block) ? terms[strlen(terms) - 1] - '0' : -1;
    }
    if (strchr(terms, name) == strrchr(terms, name)) {
        return apply(form, terms, (char)(name - 1), block);
    }
    int output = -1;
    for (const char *value = VALUES[name - 'a']; *value != '\0' && output < 0; value++) {
        transition bound = "";
        for (size_t i = 0; terms[i] != '\0'; i++) {
            bound[i] = (char)(terms[i] == name ? *value : terms[i]);
        }
        output = apply(form, bound, (char)(name - 1), block);
    }
    return output;
}

static viv_rule random_table(viv_random *random, const shape *form, transition *list) {
    const size_t inputs = strlen(form->ring) + 1;
    char text[1024];
    char *end = text + sprintf(text,
                               "@TABLE\nn_states:3\nneighborhood:%s\nsymmetries:%s\n"
                               "var a={0,1,2}\nvar b={2,1}\nvar c={0,2}\nvar d={b,0}\n",
                               form->neighbourhood, form->symmetries);
    for (int row = 0; row < TRANSITIONS; row++) {
        char *terms = memset(list[row], 0, sizeof *list);
        for (size_t i = 0; i <= inputs; i++) {
            uint64_t choice = viv_random_next(random);
            terms[i] = (char)(row == 0          ? '0' /* empty space must stay empty */
                              : i < inputs      ? "012abcd"[choice % 7]
                              : choice % 2 == 0 ? terms[choice / 2 % inputs]
                                                : "012"[choice / 2 % STATES]);
            end += sprintf(end, "%c%c", terms[i], i < inputs ? ',' : '\n');
        }
    }
    return rule_of(text);
}

TEST(random_tables_give_the_output_of_the_first_transition_that_matches) {
    viv_random random = {22};
    for (size_t trial = 0; trial < 8 * COUNT_OF(SHAPES); trial++) {
        const shape *form = &SHAPES[trial % COUNT_OF(SHAPES)];
        transition list[TRANSITIONS];
        viv_rule rule = random_table(&random, form, list);
        int changes = 0;
        for (int sample = 0; sample < 200; sample++) {
            /* Most random blocks match nothing, so half are made to fit a transition. */
            uint8_t block[VIV_BLOCK_CELLS];
            for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
                block[i] = (uint8_t)(viv_random_next(&random) % STATES);
            }
            const char *model = list[sample / 2 % TRANSITIONS];
            for (size_t i = 0; sample % 2 == 0 && model[i + 1] != '\0'; i++) {
                block[i == 0 ? VIV_CELL_CENTRE : form->ring[i - 1] - '0'] =
                    (uint8_t)((model[i] >= 'a' ? *VALUES[model[i] - 'a'] : model[i]) - '0');
            }
            int expected = -1;
            for (int row = 0; row < TRANSITIONS && expected < 0; row++) {
                expected = apply(form, list[row], 'a' + VARIABLES - 1, block);
            }
            expected = expected < 0 ? block[VIV_CELL_CENTRE] : expected;
            changes += expected != block[VIV_CELL_CENTRE];
            assert_int_equal(viv_rule_tree_next(viv_rule_tree_of(&rule), block), expected);
        }
        assert_true(changes > 0);
    }
}

TEST(wireworld_is_built_in) {
    viv_rule rule;
    assert_ok(viv_rule_parse("wireworld", &rule, &(viv_grid){0}, &test_error));
    assert_int_equal(viv_rule_states(rule), 4);
    for (unsigned number = 0; number < 1U << 18; number++) {
        uint8_t block[VIV_BLOCK_CELLS];
        int heads = 0;
        for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
            block[i] = number >> 2 * i & 3;
            heads += block[i] == 1;
        }
        const int next[4] = {0, 2, 3, heads == 1 || heads == 2 ? 1 : 3};
        assert_int_equal(viv_rule_tree_next(viv_rule_tree_of(&rule), block),
                         next[block[VIV_CELL_CENTRE]]);
    }
}

TEST(a_tree_asks_about_the_north_first) {
    viv_rule rule =
        rule_of(TREE(9) "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n");
    assert_int_equal(next_state(rule, "010000000"), 1);
    assert_int_equal(next_state(rule, "101111111"), 0);
    assert_int_equal(viv_rule_neighbourhood(rule), VIV_VON_NEUMANN);
    assert_true(viv_rule_has_symmetry(rule, VIV_FLIP_X));
    assert_false(viv_rule_has_symmetry(rule, VIV_FLIP_Y));
}

TEST(a_table_is_read_as_people_write_it) {
    static const char *const texts[] = {
        SMALL_TABLE "0,1,0,0,0,2",
        SMALL_TABLE "010002 # digits alone\n",
        SMALL_TABLE "\n\t0 1 0 0 0 2\n@ICONS\nXPM\n",
        SMALL_TABLE "var \xc3\xa0 = { 1 }\n0,\xc2\xa0\xc3\xa0, 0, 0, 0, 2\n",
        "\xef\xbb\xbf@TABLE\r\nn_states: 3\r\nneighborhood: vonNeumann\r\nsymmetries: "
        "none\r\n010002\r\n",
        "@TABLE\rn_states:3\rneighborhood:vonNeumann\rsymmetries:none\r010002\r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        viv_rule rule = rule_of(texts[i]);
        assert_int_equal(next_state(rule, "010000000"), 2);
        assert_int_equal(next_state(rule, "000001000"), 0);
    }
}

TEST(colours_come_from_a_gradient_and_from_single_states) {
    viv_rule rule =
        rule_of(TABLE(5, Moore, none) "@COLORS\n0 0 0 30 60 90\n2 255 0 1 red\n9 1 1 1\n");
    const uint32_t expected[] = {0, 0x000000, 0xff0001, 0x14283c, 0x1e3c5a};
    for (int i = 0; i < 5; i++) {
        uint32_t colour = 0;
        assert_int_equal(viv_rule_colour(rule, i, &colour), i > 0);
        assert_int_equal(colour, expected[i]);
    }
}

TEST(a_bad_file_is_refused_with_its_line) {
    static const struct {
        const char *text;
        viv_status code;
        const char *words;
    } cases[] = {
        {TABLE(257, Moore, none), VIV_ERR_SYNTAX, "line 3: n_states must be from 2 to 256"},
        {TABLE(3, Margolus, none), VIV_ERR_UNSUPPORTED, "line 4: the neighborhood 'Margolus'"},
        {TABLE(3, hexagonal, rotate4), VIV_ERR_SYNTAX, "line 5: the hexagonal neighborhood has no"},
        {"@TABLE\n0,1,0,0,0,1\n", VIV_ERR_SYNTAX, "line 2: a table must start with n_states"},
        {SMALL_TABLE "\n0,1,0,0,2\n", VIV_ERR_SYNTAX, "line 7: a transition needs 6 entries"},
        {SMALL_TABLE "0,1,0,0,0,3\n", VIV_ERR_SYNTAX, "line 6: there is no state 3"},
        {SMALL_TABLE "0,1,0,0,0,4294967297\n", VIV_ERR_SYNTAX, "line 6: there is no state"},
        {SMALL_TABLE "0,-1,0,0,0,1\n", VIV_ERR_SYNTAX, "line 6: '-1' is not a state or a variable"},
        {SMALL_TABLE "var a={}\n", VIV_ERR_SYNTAX, "line 6: a variable needs states"},
        {SMALL_TABLE "var a={1,2}\n0,1,0,0,0,a\n", VIV_ERR_SYNTAX, "line 7: the output 'a' is not"},
        {SMALL_TABLE "000001\n", VIV_ERR_UNSUPPORTED, "empty space comes alive"},
        {TREE(5) "1 0 2\n", VIV_ERR_SYNTAX, "line 5: there is no state 2"},
        {TREE(5) "1 0 1\n2 0 1\n", VIV_ERR_SYNTAX, "line 6: 1 is not an earlier node"},
        {TREE(5) "1 0 1\n3 0 0\n", VIV_ERR_SYNTAX, "line 6: 0 is not an earlier node of level 2"},
        {TREE(5) "1 0 1 1\n", VIV_ERR_SYNTAX, "line 5: a node needs its level and 2 entries"},
        {TREE(5) "1 0 1\n", VIV_ERR_SYNTAX, "line 5: the tree ends after 1 of its nodes"},
        {TREE(1) "1 0 1\n", VIV_ERR_SYNTAX, "line 5: the last node must be of level 5"},
        {TREE(99999999) "1 0 1\n", VIV_ERR_LIMIT, "line 5: the rule's tree has more than"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(try_rule(cases[i].text, &(viv_rule){0}), cases[i].code, cases[i].words);
    }
}

TEST(a_table_that_would_expand_too_far_is_refused_at_that_transition) {
    char text[2048];
    char *end = stpcpy(text, TABLE(256, Moore, rotate8) "var a={0");
    for (int i = 1; i < 256; i++) {
        end += sprintf(end, ",%d", i);
    }
    stpcpy(end, "}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,a,b,b,c,c,d,d,2\n");
    assert_fails(try_rule(text, &(viv_rule){0}), VIV_ERR_LIMIT,
                 "line 10: bound variables and symmetries make more than 2097152");
}

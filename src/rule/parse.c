/* Reading a rule, by the table of notations. */
#include "rule/parse.h"

#include "base/error.h"
#include "rule/spellings.h"

#include <ctype.h>

static bool is_birth_survival(const char *plain) {
    /* The letters of a History rule's ending happen to name arrangements too. */
    return viv_has_counts(plain) && strstr(plain, "history") == NULL &&
           viv_has_only(plain, VIV_DIGITS "/_bs-aceijknqrtwyzomphv") &&
           (strchr("/_" VIV_DIGITS, plain[0]) != NULL || strchr("/_" VIV_DIGITS, plain[1]) != NULL);
}

static bool is_name(const char *plain) {
    return isalpha((unsigned char)plain[0]) && !is_birth_survival(plain) &&
           !viv_has_only(plain, VIV_DIGITS "/_bs-");
}

static bool is_constructor(const char *plain) {
    return strcmp(plain, "jvn29") == 0 || strcmp(plain, "nobili32") == 0 ||
           strcmp(plain, "hutton32") == 0;
}

/* If no reader takes a text, the first notation that recognises it loads it or explains its
 * refusal, so the looser tests come last. Any of the functions may be NULL. */
static const struct {
    viv_rule_reader *read;
    viv_rule_recogniser *recognise;
    viv_status refusal;
    const char *reason;
    viv_rule_loader *load; /* in place of the refusal */
} NOTATIONS[] = {
    {NULL, viv_is_investigator, VIV_ERR_UNSUPPORTED,
     "an Investigator rule, which is not supported"},
    {NULL, is_constructor, VIV_ERR_UNSUPPORTED,
     "one of Golly's JvN rules (JvN29, Nobili32 and Hutton32), which are not supported"},
    {viv_read_wolfram, viv_is_wolfram, VIV_ERR_UNSUPPORTED,
     "a Wolfram rule, but not an even number from 0 to 254"},
    {NULL, viv_is_larger_than_life, .load = viv_load_larger_than_life},
    {viv_read_generations, viv_is_generations, VIV_ERR_UNSUPPORTED,
     "not a Generations rule with 2 to 256 states; write one like 345/2/4"},
    {viv_read_map, viv_is_map, VIV_ERR_SYNTAX,
     "not a rule; MAP takes 86, 22 or 6 digits in base 64"},
    {viv_read_marks},
    {viv_read_birth_survival},
};

static const char *advice_on_counts(const char *plain) {
    size_t last = strlen(plain) - (*plain != '\0');
    if (!is_birth_survival(plain)) {
        return "write one like B36/S23";
    }
    return plain[last] == 'h' ? "a hexagonal rule has counts up to 6, and o, m or p after 2, 3 or 4"
           : plain[last] == 'v'         ? "a von Neumann rule has counts up to 4, and no letters"
           : strchr(plain, '9') != NULL ? "a cell has at most 8 neighbours, not 9"
           : viv_has_only(plain, VIV_DIGITS "/_bs")
               ? "write one like B36/S23"
               : "a count takes its own letters, or a minus and its own letters, as in B2-a/S12ce";
}

static bool is_read(const viv_spelling *spelling, viv_rule *rule) {
    for (size_t i = 0; i < sizeof NOTATIONS / sizeof *NOTATIONS; i++) {
        if (NOTATIONS[i].read != NULL && NOTATIONS[i].read(spelling, rule)) {
            return true;
        }
    }
    return false;
}

static bool is_common_name(const char *plain) {
    return viv_expand_rule_name(plain) != plain;
}

static viv_status read_rule(const viv_spelling *spelling, const viv_rule_places *places,
                            viv_rule *rule, viv_error *error) {
    if (is_read(spelling, rule)) {
        return viv_check_rule(*rule, error);
    }
    /* A table's name may look like a mistake in any notation. */
    bool is_table = false;
    if (!is_common_name(spelling->plain)) {
        VIV_TRY(viv_find_rule_table(spelling->given, places, rule, &is_table, error));
    }
    if (is_table) {
        return VIV_OK;
    }
    for (size_t i = 0; i < sizeof NOTATIONS / sizeof *NOTATIONS; i++) {
        if (NOTATIONS[i].recognise != NULL && NOTATIONS[i].recognise(spelling->plain)) {
            if (NOTATIONS[i].load != NULL) {
                return NOTATIONS[i].load(spelling, rule, error);
            }
            return VIV_FAIL(error, NOTATIONS[i].refusal, "'%.80s' is %s", spelling->given,
                            NOTATIONS[i].reason);
        }
    }
    if (is_name(spelling->plain)) {
        return viv_refuse_missing_table(spelling->given, places, error);
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.80s' is not a rule; %s", spelling->given,
                    advice_on_counts(spelling->plain));
}

viv_status viv_rule_find_in(const char *text, const viv_rule_places *places, viv_rule *rule,
                            viv_grid *grid, viv_error *error) {
    viv_spelling spelling = {.given = text};
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (length == VIV_LONGEST_RULE) {
            return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.40s...' is too long to be a rule", text);
        }
        if (!isspace((unsigned char)*at)) {
            spelling.plain[length++] = (char)tolower((unsigned char)*at);
        }
    }
    char *suffix = strchr(spelling.plain, ':');
    if (suffix != NULL) {
        *suffix++ = '\0';
    }
    viv_rule parsed;
    VIV_TRY(read_rule(&spelling, places, &parsed, error));
    viv_grid parsed_grid = {0};
    if (suffix != NULL) {
        VIV_TRY(viv_grid_parse_suffix(suffix, &parsed_grid, error));
        viv_fit_grid_to_range(parsed, suffix, &parsed_grid);
    }
    *rule = parsed;
    *grid = parsed_grid;
    return VIV_OK;
}

viv_spelling_kind viv_kind_of_spelling(const char *text, char name[VIV_LONGEST_RULE_NAME + 1]) {
    if (!viv_table_name_in(text, name)) {
        return VIV_SPELLED_OUT;
    }
    viv_spelling spelling = {.given = name};
    for (size_t i = 0; name[i] != '\0'; i++) {
        spelling.plain[i] = (char)tolower((unsigned char)name[i]);
    }
    if (is_common_name(spelling.plain) && strcmp(spelling.plain, "life") != 0) {
        return VIV_COMMON_NAME;
    }
    return is_read(&spelling, &(viv_rule){0}) ? VIV_SPELLED_OUT : VIV_TABLE_NAME;
}

viv_status viv_rule_find(const char *text, const char *const *folders, viv_rule *rule,
                         viv_grid *grid, viv_error *error) {
    return viv_rule_find_in(text, &(viv_rule_places){.folders = folders}, rule, grid, error);
}

viv_status viv_rule_parse(const char *text, viv_rule *rule, viv_grid *grid, viv_error *error) {
    return viv_rule_find(text, NULL, rule, grid, error);
}

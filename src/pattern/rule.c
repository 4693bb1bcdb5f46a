#include "pattern/rule.h"

#include "base/error.h"
#include "pattern/rule_spellings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_RULE = 200,
    ALL_COUNTS = 0x1ff
};

/* In lower case, with letters and digits only. */
static const struct {
    const char *name, *rule;
} NAMED_RULES[] = {
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"daynight", "b3678/s34678"},
    {"dayandnight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"replicator", "b1357/s1357"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"diamoeba", "b35678/s5678"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"coral", "b3/s45678"},
    {"drylife", "b37/s23"},
    {"eightlife", "b3/s238"},
    {"honeylife", "b38/s238"},
    {"pedestrianlife", "b38/s23"},
    {"plowworld", "b378/s012345678"},
    {"longlife", "b345/s5"},
    {"persianrug", "b234/s"},
    {"fredkin", "b1357/s02468"},
    {"antilife", "b0123478/s01234678"},
    {"anneal", "b4678/s35678"},
};

viv_rule viv_rule_life(void) {
    return (viv_rule){.birth = 1 << 3, .survival = 1 << 2 | 1 << 3};
}

bool viv_rule_equal(viv_rule a, viv_rule b) {
    return a.birth == b.birth && a.survival == b.survival;
}

viv_status viv_check_rule(viv_rule rule, viv_error *error) {
    if (rule.birth > ALL_COUNTS || rule.survival > ALL_COUNTS) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a cell has at most 8 neighbours");
    }
    if (rule.birth & 1) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "B0 rules, where empty space comes alive, are not supported");
    }
    return VIV_OK;
}

static char *write_counts(char *text, const char *prefix, unsigned counts) {
    text = stpcpy(text, prefix);
    for (int count = 0; count <= 8; count++) {
        if (counts >> count & 1) {
            *text++ = (char)('0' + count);
        }
    }
    *text = '\0';
    return text;
}

const char *viv_rule_text(viv_rule rule, viv_grid grid, char text[VIV_RULE_TEXT_SIZE]) {
    char *end = write_counts(write_counts(text, "B", rule.birth), "/S", rule.survival);
    if (grid.kind != VIV_GRID_PLANE) {
        snprintf(end, (size_t)(text + VIV_RULE_TEXT_SIZE - end), ":%c%" PRId64 ",%" PRId64,
                 grid.kind == VIV_GRID_TORUS ? 'T' : 'P', grid.width, grid.height);
    }
    return text;
}

static const char *expand_name(const char *spelling) {
    char name[LONGEST_RULE + 1];
    size_t length = 0;
    for (const char *at = spelling; *at != '\0'; at++) {
        if (strchr("&'-_", *at) == NULL) {
            name[length++] = *at;
        }
    }
    name[length] = '\0';
    for (size_t i = 0; i < sizeof NAMED_RULES / sizeof *NAMED_RULES; i++) {
        if (strcmp(name, NAMED_RULES[i].name) == 0) {
            return NAMED_RULES[i].rule;
        }
    }
    return spelling;
}

/* `spelling` is `text` in lower case, without its spaces and its grid. */
static bool read_life_like(const char *text, const char *spelling, viv_rule *rule) {
    const char *first = text + strspn(text, " \t");
    return strncasecmp(first, "map", 3) == 0 ? viv_read_map_rule(first + 3, rule)
                                             : viv_read_counts_rule(expand_name(spelling), rule) ||
                                                   viv_read_range_rule(spelling, rule);
}

static bool made_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

/* What kind of rule this is, given that it is not Life-like; NULL if it is no rule at all. */
static const char *other_family(const char *text) {
    size_t length = strlen(text);
    bool has_counts = strpbrk(text, "012345678") != NULL && strpbrk(text, "/_bs") != NULL;
    if (strncmp(text, "map", 3) == 0 && length > 8) {
        return "a MAP rule";
    }
    if (text[0] == 'r' && isdigit((unsigned char)text[1]) && strchr(text, ',') != NULL) {
        return "a Larger than Life rule";
    }
    if (length > 1 && text[0] == 'w' && made_of(text + 1, "0123456789")) {
        return "a one-dimensional Wolfram rule";
    }
    bool counts_states = text[0] == 'g' && isdigit((unsigned char)text[1]);
    if (has_counts && (counts_states || strchr(text, '/') != strrchr(text, '/'))) {
        return "a Generations rule";
    }
    if (has_counts && made_of(text, "012345678/_bsh") && text[length - 1] == 'h') {
        return "a hexagonal rule";
    }
    if (has_counts && made_of(text, "012345678/_bsv") && text[length - 1] == 'v') {
        return "a von Neumann rule";
    }
    if (has_counts && made_of(text, "012345678/_bs-cekainyqjrtwz") &&
        !made_of(text, "012345678/_bs-")) {
        return "a non-totalistic rule";
    }
    return isalpha((unsigned char)text[0]) && !made_of(text, "0123456789/_bs-")
               ? "a rule table or an unknown name"
               : NULL;
}

static viv_status refuse(const char *shown, const char *spelling, viv_error *error) {
    const char *family = other_family(spelling);
    if (family != NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "'%.80s' is %s; only Life-like rules such as B36/S23 are supported", shown,
                        family);
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.80s' is not a rule; %s", shown,
                    strchr(spelling, '9') != NULL ? "a cell has at most 8 neighbours, not 9"
                                                  : "write one like B36/S23");
}

viv_status viv_rule_parse(const char *text, viv_rule *rule, viv_grid *grid, viv_error *error) {
    char spelling[LONGEST_RULE + 1] = "";
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (length == LONGEST_RULE) {
            return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.40s...' is too long to be a rule", text);
        }
        if (!isspace((unsigned char)*at)) {
            spelling[length++] = (char)tolower((unsigned char)*at);
        }
    }
    char *suffix = strchr(spelling, ':');
    if (suffix != NULL) {
        *suffix++ = '\0';
    }
    viv_rule parsed;
    if (!read_life_like(text, spelling, &parsed)) {
        return refuse(text, spelling, error);
    }
    VIV_TRY(viv_check_rule(parsed, error));
    viv_grid parsed_grid = {0};
    if (suffix != NULL && *suffix != '\0') {
        *suffix = (char)toupper((unsigned char)*suffix);
        VIV_TRY(viv_grid_parse_suffix(suffix, &parsed_grid, error));
    }
    *rule = parsed;
    *grid = parsed_grid;
    return VIV_OK;
}

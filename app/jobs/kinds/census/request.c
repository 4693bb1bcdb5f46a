#include "jobs/kinds/census/request.h"

#include "base/error.h"
#include "jobs/kinds/text.h"

#include <ctype.h>
#include <sqlite3.h>
#include <stdlib.h>

bool is_root(const char *text) {
    size_t length = 0;
    while (text[length] != '\0' &&
           (isalnum((unsigned char)text[length]) || strchr(ROOT_SIGNS, text[length]) != NULL)) {
        length++;
    }
    return text[length] == '\0' && length > 0 && length <= LONGEST_ROOT && is_plain(text);
}

static bool is_known_root(const json_t *value) {
    return is_root(json_string_value(value));
}

static bool is_known_rule(const json_t *value) {
    viv_rule rule;
    viv_grid grid;
    char text[VIV_RULE_TEXT_SIZE];
    return viv_rule_parse(json_string_value(value), &rule, &grid, NULL) == VIV_OK &&
           strcmp(viv_rule_text(rule, (viv_grid){0}, text), json_string_value(value)) == 0;
}

static bool is_known_symmetry(const json_t *value) {
    const char *name = NULL;
    for (int i = 0; (name = viv_soup_symmetry_name(i)) != NULL; i++) {
        if (strcmp(name, json_string_value(value)) == 0) {
            return true;
        }
    }
    return false;
}

static bool are_patterns(const json_t *value) {
    bool are_all = json_array_size(value) > 0;
    for (size_t i = 0; i < json_array_size(value) && are_all; i++) {
        const char *text = json_string_value(json_array_get(value, i));
        are_all = text != NULL && (is_rle_body(text) || strcmp(text, EMPTY_SOUP) == 0);
    }
    return are_all;
}

const job_parameter CENSUS_PARAMETERS[] = {
    {"soups", .least = 1, .most = VIV_CENSUS_MAX_SOUPS, .usual = 100000},
    {"seed", PARAMETER_SEED, .most = UINT64_MAX, .usual = 1},
    {"rule", PARAMETER_TEXT, .is_known = is_known_rule, .is_optional = true},
    {"symmetry", PARAMETER_TEXT, .is_known = is_known_symmetry, .is_optional = true},
    {"root", PARAMETER_TEXT, .is_known = is_known_root, .is_optional = true},
    {"patterns", PARAMETER_OTHER, .is_known = are_patterns, .is_optional = true},
    {0}};

viv_census census_of(const json_t *parameters) {
    return (viv_census){(uint64_t)number_in(parameters, "soups"),
                        strtoull(text_in(parameters, "seed"), NULL, 10)};
}

static const char *text_or_null(const json_t *parameters, const char *key) {
    return json_string_value(json_object_get(parameters, key));
}

viv_rule census_rule(const json_t *parameters) {
    const char *text = text_or_null(parameters, "rule");
    viv_rule rule;
    viv_grid grid;
    return text != NULL && viv_rule_parse(text, &rule, &grid, NULL) == VIV_OK ? rule
                                                                              : viv_rule_life();
}

viv_status census_request_read(census_request *request, const json_t *parameters,
                               viv_error *error) {
    *request = (census_request){
        census_of(parameters),
        census_rule(parameters),
        {&request->rule, text_or_null(parameters, "symmetry"), text_or_null(parameters, "root")}};
    const json_t *patterns = json_object_get(parameters, "patterns");
    if (patterns == NULL) {
        return VIV_OK;
    }
    if (json_array_size(patterns) != request->census.soups) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "its number of soups is not that of its patterns");
    }
    const char **given = calloc(json_array_size(patterns), sizeof *given);
    for (size_t i = 0; i < json_array_size(patterns) && given != NULL; i++) {
        given[i] = json_string_value(json_array_get(patterns, i));
    }
    request->options.given = given;
    return given != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

void census_request_free(census_request *request) {
    free((void *)request->options.given);
    request->options.given = NULL;
}

char *soup_name(const json_t *parameters, uint64_t index) {
    const json_t *patterns = json_object_get(parameters, "patterns");
    if (patterns != NULL) {
        return sqlite3_mprintf("%s", json_string_value(json_array_get(patterns, index)));
    }
    const char *root = text_in(parameters, "root");
    uint64_t number = root[0] != '\0' ? index : viv_census_soup(census_of(parameters), index).seed;
    return sqlite3_mprintf("%s%llu", root, (sqlite3_uint64)number);
}

char *soup_command(const json_t *parameters, const char *name) {
    const char *rule = text_in(parameters, "rule");
    const char *symmetry = text_or_null(parameters, "symmetry");
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "vivace%s%s ", rule[0] != '\0' ? " --rule " : "", rule);
    if (json_object_get(parameters, "patterns") != NULL) {
        sqlite3_str_appendf(text, "'%s'", name);
    } else if (json_object_get(parameters, "root") != NULL) {
        sqlite3_str_appendf(text, "--soup %s/%s", symmetry != NULL ? symmetry : "C1", name);
    } else if (symmetry != NULL && !isdigit((unsigned char)symmetry[0])) {
        sqlite3_str_appendf(text, "--soup %s --seed %s", symmetry, name);
    } else {
        /* Catagolue names an oblong by its height first. */
        char *times = NULL;
        long height = strtol(symmetry != NULL ? symmetry : "16x16", &times, 10);
        sqlite3_str_appendf(text, "--soup %sx%d --grid plane --seed %s", times + 1, (int)height,
                            name);
    }
    return sqlite3_str_finish(text);
}

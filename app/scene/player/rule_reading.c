#include "scene/player/rule_reading.h"

#include "base/error.h"
#include "base/file.h"
#include "rule/parse.h"

#include <stdio.h>
#include <string.h>

static const char ENDING[] = ".rule";

viv_status rule_find_typed(const char *text, const viv_rule *in_use, const char *const *folders,
                           viv_rule *rule, viv_grid *grid, viv_error *error) {
    return viv_rule_find_in(text, &(viv_rule_places){"", folders, in_use}, rule, grid, error);
}

bool rule_is_file_name(const char *path) {
    return viv_path_ends_in(path, ENDING);
}

bool rule_is_pasted(viv_span text, char file_name[VIV_RULE_TEXT_SIZE]) {
    viv_span word;
    if (!viv_take_token(&text, "\r\n", &word) || !viv_span_is(word, "@RULE")) {
        return false;
    }
    viv_span line = viv_take_line(&text);
    viv_take_token(&line, "\r", &word);
    size_t length = viv_take_bytes(&word, file_name, VIV_RULE_TEXT_SIZE - sizeof ENDING);
    memcpy(file_name + length, ENDING, sizeof ENDING);
    return true;
}

static viv_status name_rule(const char *path, char name[VIV_LONGEST_RULE_NAME + 1],
                            viv_error *error) {
    char stem[VIV_RULE_TEXT_SIZE];
    const char *file = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(file) - strlen(ENDING)), file);
    return viv_kind_of_spelling(stem, name) != VIV_SPELLED_OUT && strcmp(stem, name) == 0
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_ARGUMENT,
                          "a table cannot have this name; rename the file");
}

static viv_status finish(viv_status status, bool has_rule, const char *path, viv_error *error) {
    if (status == VIV_OK && !has_rule) {
        status = VIV_FAIL(error, VIV_ERR_SYNTAX, "there is no @TABLE or @TREE in it");
    }
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s", path);
    }
    return status;
}

viv_status rule_read_file(const char *path, viv_rule *rule, viv_error *error) {
    char name[VIV_LONGEST_RULE_NAME + 1];
    bool has_rule = false;
    viv_status status = name_rule(path, name, error);
    status = status == VIV_OK ? viv_load_rule_file(path, name, rule, &has_rule, error) : status;
    return finish(status, has_rule, path, error);
}

viv_status rule_read_text(viv_span text, const char *file_name, viv_rule *rule, viv_error *error) {
    char name[VIV_LONGEST_RULE_NAME + 1];
    bool has_rule = false;
    viv_status status = name_rule(file_name, name, error);
    status = status == VIV_OK
                 ? viv_rule_of_file(&(viv_rule_file){name, text}, rule, &has_rule, error)
                 : status;
    return finish(status, has_rule, file_name, error);
}

#include "rule/table/find.h"

#include "base/file.h"
#include "base/list.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char WIREWORLD[] = "@TABLE\n"
                                "n_states:4\n"
                                "neighborhood:Moore\n"
                                "symmetries:permute\n"
                                "var any1={0,1,2,3}\n"
                                "var any2={any1}\nvar any3={any1}\nvar any4={any1}\n"
                                "var any5={any1}\nvar any6={any1}\nvar any7={any1}\n"
                                "var any8={any1}\n"
                                "var idle1={0,2,3}\n"
                                "var idle2={idle1}\nvar idle3={idle1}\nvar idle4={idle1}\n"
                                "var idle5={idle1}\nvar idle6={idle1}\n"
                                "# A head becomes a tail, and a tail becomes wire.\n"
                                "1, any1,any2,any3,any4,any5,any6,any7,any8, 2\n"
                                "2, any1,any2,any3,any4,any5,any6,any7,any8, 3\n"
                                "# Wire beside one or two heads becomes a head.\n"
                                "3, 1,any1,idle1,idle2,idle3,idle4,idle5,idle6, 1\n"
                                "@COLORS\n"
                                "1 90 200 255\n"
                                "2 255 255 255\n"
                                "3 200 120 40\n";

/* A folder is the variable's value, if there is a variable, and then the path. */
static const struct {
    const char *variable, *path;
} GOLLY_FOLDERS[] = {
    {"HOME", "/.golly/Rules"},
    {"XDG_DATA_HOME", "/golly/Rules"},
    {"HOME", "/.local/share/golly/Rules"},
    {NULL, "/usr/local/share/golly/Rules"},
    {NULL, "/usr/share/golly/Rules"},
};

enum {
    READ_BYTES = 1 << 16
};

bool viv_table_name_in(const char *text, char name[VIV_LONGEST_RULE_NAME + 1]) {
    text += strspn(text, " \t");
    size_t length = strcspn(text, ":");
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    if (length == 0 || length > VIV_LONGEST_RULE_NAME) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (text[i] == ' ' || text[i] == ',' || viv_control_length(text + i) > 0) {
            return false;
        }
        name[i] = text[i];
    }
    name[length] = '\0';
    return true;
}

/* Writes the folder with this number in the order of searching, or "" for one that this machine
 * lacks. Gives false after the last. */
static bool folder_at(const viv_rule_places *places, size_t number, char folder[PATH_MAX]) {
    *folder = '\0';
    if (number-- == 0) {
        const char *path = places->pattern_path;
        const char *slash = path != NULL ? strrchr(path, '/') : NULL;
        if (path != NULL) {
            snprintf(folder, PATH_MAX, "%.*s",
                     slash != NULL && slash > path ? (int)(slash - path) : 1,
                     slash != NULL ? path : ".");
        }
        return true;
    }
    for (const char *const *given = places->folders; given != NULL && *given != NULL; given++) {
        if (number-- == 0) {
            snprintf(folder, PATH_MAX, "%s", *given);
            return true;
        }
    }
    if (number >= sizeof GOLLY_FOLDERS / sizeof *GOLLY_FOLDERS) {
        return false;
    }
    const char *variable = GOLLY_FOLDERS[number].variable;
    const char *start = variable != NULL ? getenv(variable) : "";
    if (start != NULL) {
        snprintf(folder, PATH_MAX, "%s%s", start, GOLLY_FOLDERS[number].path);
    }
    if (access(folder, F_OK) != 0) {
        *folder = '\0';
    }
    return true;
}

/* As in Golly, slashes in a name become underscores, so the file is in the folder itself. */
static bool path_in(const char *folder, const char *name, char path[PATH_MAX]) {
    if (*folder == '\0' || snprintf(path, PATH_MAX, "%s/%s.rule", folder, name) >= PATH_MAX) {
        return false;
    }
    for (char *at = path + strlen(folder) + 1; (at = strpbrk(at, "/\\")) != NULL;) {
        *at = '_';
    }
    return true;
}

/* Stops soon after the limit on a file's size, for viv_rule_of_file to refuse. */
static viv_status read_bytes(int descriptor, viv_buffer *bytes, viv_error *error) {
    for (size_t count = 1; count > 0 && bytes->count <= VIV_LARGEST_RULE_FILE;) {
        VIV_TRY(VIV_RESERVE(bytes, READ_BYTES, error));
        VIV_TRY(
            viv_file_read(descriptor, bytes->at + bytes->count, READ_BYTES, &count, NULL, error));
        bytes->count += count;
    }
    return VIV_OK;
}

viv_status viv_load_rule_file(const char *path, const char *name, viv_rule *rule, bool *found,
                              viv_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return VIV_OK;
    }
    if (!S_ISREG(facts.st_mode)) {
        return VIV_FAIL(error, VIV_ERR_IO, "cannot be read: it is not an ordinary file");
    }
    int descriptor = -1;
    VIV_TRY(viv_file_open(path, &descriptor, error));
    viv_buffer bytes = {0};
    viv_status status = read_bytes(descriptor, &bytes, error);
    close(descriptor);
    if (status == VIV_OK) {
        status = viv_rule_of_file(&(viv_rule_file){name, {bytes.at, bytes.at + bytes.count}}, rule,
                                  found, error);
    }
    VIV_FREE_LIST(&bytes);
    return status;
}

viv_status viv_find_rule_table(const char *text, const viv_rule_places *places, viv_rule *rule,
                               bool *found, viv_error *error) {
    char name[VIV_LONGEST_RULE_NAME + 1];
    char folder[PATH_MAX];
    char path[PATH_MAX];
    *found = false;
    if (!viv_table_name_in(text, name)) {
        return VIV_OK;
    }
    const viv_rule_tree *in_use = places->in_use != NULL ? viv_rule_tree_of(places->in_use) : NULL;
    if (in_use != NULL && strcmp(in_use->definition.text, name) == 0) {
        *rule = *places->in_use;
        *found = true;
    }
    for (size_t i = 0; !*found && folder_at(places, i, folder); i++) {
        viv_status status = path_in(folder, name, path)
                                ? viv_load_rule_file(path, name, rule, found, error)
                                : VIV_OK;
        if (status != VIV_OK) {
            viv_error_prefix(error, "%s", path);
            return status;
        }
    }
    if (*found || strcasecmp(name, "WireWorld") != 0) {
        return VIV_OK;
    }
    const viv_rule_file file = {"WireWorld", viv_span_of(WIREWORLD), .is_built_in = true};
    return viv_rule_of_file(&file, rule, found, error);
}

viv_status viv_refuse_missing_table(const char *text, const viv_rule_places *places,
                                    viv_error *error) {
    char name[VIV_LONGEST_RULE_NAME + 1];
    if (!viv_table_name_in(text, name)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "'%.80s' is an unknown name; write the rule out, as in B36/S23", text);
    }
    char searched[400] = "";
    char folder[PATH_MAX];
    for (size_t i = 0; folder_at(places, i, folder); i++) {
        char path[PATH_MAX];
        if (path_in(folder, name, path) && access(path, F_OK) == 0) {
            return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                            "%.300s defines no rule, as no line starts with @TABLE or @TREE", path);
        }
        size_t used = strlen(searched);
        if (*folder != '\0' && used < sizeof searched / 2) {
            snprintf(searched + used, sizeof searched - used, "'%.150s' or ", folder);
        }
    }
    return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                    "'%.80s' is an unknown name, as no .rule file in %san "
                    "installed Golly has such a rule table; put %.80s.rule beside the pattern, "
                    "give its folder with "
                    "--rules, or write the rule out, as in B36/S23",
                    name, searched, name);
}

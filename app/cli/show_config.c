/* A show's INI file. Keys are the long options; [camera] and [critters] hold for that show alone.
 */
#include "cli/show.h"

#include "cli/ini_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct config {
    const char *show_name;
    int (*check)(const cli_arguments *one);
    cli_arguments *settings;
    bool is_specific[OPTION_COUNT]; /* The option was set in the show's own section. */
} config;

static const char *truth_name(int index) {
    static const char *const names[] = {"yes", "no", "true", "false", "on", "off", "1", "0", NULL};
    return names[index];
}

/* Gives the value as the command line would: "" for a switch that is on, and NULL for off. */
static int read_value(const struct poptOption *option, const char *text, char **value) {
    if (text[0] == '\0' && option->val != OPTION_CAPTION) {
        return CLI_FAIL(EXIT_USAGE, "%s has no value", option->longName);
    }
    *value = strdup(text);
    if (*value == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    if ((option->argInfo & POPT_ARG_MASK) == POPT_ARG_NONE) {
        int truth = 0;
        CLI_TRY(cli_read_choice(*value, option->longName, truth_name, &truth));
        free(*value);
        *value = truth % 2 == 0 ? strdup("") : NULL;
    }
    return EXIT_DONE;
}

static int take(void *context, const char *section, const char *key, const char *text) {
    config *reading = context;
    bool is_specific = strcasecmp(section, "camera") == 0 || strcasecmp(section, "critters") == 0;
    if (!is_specific && section[0] != '\0' && strcasecmp(section, "show") != 0) {
        return CLI_FAIL(EXIT_USAGE, "%s is under [%s], not [show], [camera] or [critters]", key,
                        section);
    }
    const struct poptOption *option = cli_show_option(key);
    if (option == NULL || option->val == OPTION_CONFIG || option->val == OPTION_HELP ||
        option->val == OPTION_LIST) {
        return CLI_FAIL(EXIT_USAGE, "'%s' is not a setting; see 'vivace show --help'", key);
    }
    cli_arguments one = {.input = reading->show_name};
    char **value = &one.values[option->val];
    int code = read_value(option, text, value);
    code = code == EXIT_DONE ? reading->check(&one) : code;
    if (is_specific ? strcasecmp(section, reading->show_name) != 0
                    : reading->is_specific[option->val]) {
        free(*value);
        return code;
    }
    free(reading->settings->values[option->val]);
    reading->settings->values[option->val] = *value;
    reading->is_specific[option->val] = is_specific;
    return code;
}

int cli_read_config(const char *path, const char *show_name, int (*check)(const cli_arguments *one),
                    cli_arguments *settings) {
    return cli_read_ini(path, false, take, &(config){show_name, check, settings});
}

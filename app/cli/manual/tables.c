/* Reads the commands' tables. */
#include "cli/manual/manual.h"

#include "scene/theme.h"

#include <ctype.h>
#include <string.h>

void manual_each_command(const cli_command *group, void (*visit)(const cli_command *command)) {
    for (const cli_command *const *command = group->commands; *command != NULL; command++) {
        visit(*command);
        if ((*command)->commands != NULL) {
            manual_each_command(*command, visit);
        }
    }
}

void manual_each_option(const struct poptOption *table,
                        void (*visit)(const struct poptOption *option),
                        void (*visit_title)(const char *title)) {
    for (const struct poptOption *option = table; option->longName || option->arg; option++) {
        if (option->longName != NULL && !(option->argInfo & POPT_ARGFLAG_DOC_HIDDEN)) {
            visit(option);
        }
    }
    for (const struct poptOption *group = table; group->longName || group->arg; group++) {
        if (group->longName != NULL) {
            continue;
        }
        if (group->descrip != NULL && visit_title != NULL) {
            visit_title(group->descrip);
        }
        manual_each_option(group->arg, visit, visit_title);
    }
}

static void add_word(manual_values *values, const char *word, size_t length) {
    size_t used = strlen(values->words);
    snprintf(values->words + used, sizeof values->words - used, "%s%.*s", used > 0 ? " " : "",
             (int)length, word);
}

/* Reads the values from a list such as "a|b", or "a (the default), b[:N] or c". */
static manual_values listed_values(const char *list) {
    manual_values values = {MANUAL_WORDS};
    while (*list != '\0') {
        size_t length = strcspn(list, " ,|()[]");
        if (*list == '(' || *list == '[') {
            length = strcspn(list, *list == '(' ? ")" : "]");
        } else if (length > 0 && strncmp(list, "or ", 3) != 0) {
            add_word(&values, list, length);
        }
        list += length > 0 ? length : 1;
    }
    return values;
}

static manual_values placeholder_values(const char *placeholder) {
    if (strstr(placeholder, "INPUT") != NULL) {
        return (manual_values){.kind = MANUAL_PATTERNS};
    }
    if (strstr(placeholder, "FILE") != NULL || strstr(placeholder, "DB") != NULL) {
        return (manual_values){.kind = MANUAL_FILES};
    }
    if (strcmp(placeholder, "DIR") == 0) {
        return (manual_values){.kind = MANUAL_FOLDERS};
    }
    bool is_literal = islower((unsigned char)placeholder[0]) || strchr(placeholder, '|') != NULL;
    return listed_values(is_literal ? placeholder : "");
}

manual_values manual_option_values(const struct poptOption *option) {
    if (strcmp(option->argDescrip, "NAME") == 0 || strcmp(option->argDescrip, "HOW") == 0) {
        return listed_values(option->descrip);
    }
    manual_values values =
        placeholder_values(option->val == OPTION_THEME ? "" : option->argDescrip);
    for (int i = 0; option->val == OPTION_THEME && theme_name(i) != NULL; i++) {
        add_word(&values, theme_name(i), strlen(theme_name(i)));
    }
    for (int cpu = 0; option->val == OPTION_CPU && cpu < VIV_CPU_COUNT; cpu++) {
        add_word(&values, viv_cpu_name((viv_cpu)cpu), strlen(viv_cpu_name((viv_cpu)cpu)));
    }
    return values;
}

manual_values manual_input_values(const cli_command *command) {
    return placeholder_values(command->inputs != CLI_NO_INPUT ? command->usage : "");
}

void manual_put_builtins(void) {
    for (size_t i = 0; viv_builtin_name(i) != NULL; i++) {
        putchar(' ');
        for (const char *letter = viv_builtin_name(i); *letter != '\0'; letter++) {
            putchar(*letter == ' ' ? '-' : tolower((unsigned char)*letter));
        }
    }
}

#include "cli/cli.h"

#include "cli/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

char **cli_command_line;
const char *cli_place;
viv_cancel cli_interrupt;

void cli_say(const char *format, ...) {
    progress_hide();
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "vivace: %s", cli_place != NULL ? cli_place : "");
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cli_find_helper(const char *program, char path[CLI_HELPER_PATH_SIZE]) {
    char self[PATH_MAX] = "";
    char *slash = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    snprintf(path, CLI_HELPER_PATH_SIZE, "%.*s%s", slash != NULL ? (int)(slash - self) + 1 : 0,
             self, program);
}

int cli_hand_over(const char *program, const char *built_when) {
    char helper[CLI_HELPER_PATH_SIZE];
    cli_find_helper(program, helper);
    execv(helper, cli_command_line);
    return CLI_FAIL(EXIT_FAILED, "cannot start %s (%s); it is built when %s", helper,
                    strerror(errno), built_when);
}

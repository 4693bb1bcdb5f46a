#include "cli/cli.h"

#include "base/error.h"
#include "cli/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **cli_command_line;
const char *cli_place;

void cli_say(const char *format, ...) {
    char line[2 * PATH_MAX];
    snprintf(line, sizeof line, "%s", cli_place != NULL ? cli_place : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    viv_replace_controls(line);
    progress_hide();
    fprintf(stderr, "vivace: %s\n", line);
}

int cli_flush(int code) {
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && code == EXIT_DONE) {
        return CLI_FAIL(EXIT_FAILED, "cannot write to standard output: %s",
                        strerror(errno != 0 ? errno : EIO));
    }
    return code;
}

int cli_answer(int code, bool yes) {
    code = cli_flush(code);
    return code == EXIT_FAILED ? EXIT_TROUBLE : code == EXIT_DONE && !yes ? EXIT_NO : code;
}

void cli_print_word(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,";
    bool quoted = word[0] == '\0' || word[strspn(word, plain)] != '\0';
    fputs(quoted ? " '" : " ", stderr);
    while (*word != '\0') {
        /* A line end is safe within quotes, and $(...) would drop it. */
        size_t control = *word == '\n' ? 0 : viv_control_length(word);
        if (*word == '\'') {
            fputs("'\\'", stderr);
        }
        if (control == 0) {
            fputc(*word++, stderr);
            continue;
        }
        fputs("'\"$(printf '", stderr);
        for (; control > 0; control--) {
            fprintf(stderr, "\\%03o", (unsigned char)*word++);
        }
        fputs("')\"'", stderr);
    }
    fputs(quoted ? "'" : "", stderr);
}

const char *cli_spare_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder != NULL && folder[0] == '/' ? folder : "/var/tmp";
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

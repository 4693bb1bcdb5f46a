#include "cli/cli.h"
#include "cli/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cli_command *const COMMANDS[] = {
    &play_command, &run_command,    &convert_command, &info_command,   &render_command,
    &show_command, &search_command, &bench_command,   &doctor_command, NULL};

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

static void interrupt(int signal) {
    (void)signal;
    viv_cancel_request(&cli_interrupt);
}

static void catch_signals(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        struct sigaction before;
        sigaction(stops[i], NULL, &before);
        /* nohup asks for SIGHUP to be ignored. No SA_RESTART, so that a wait for a pipe ends. */
        if (stops[i] != SIGHUP || before.sa_handler != SIG_IGN) {
            sigaction(stops[i], &(struct sigaction){.sa_handler = interrupt}, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a write error, which is cleaned up */
}

static void print_help(FILE *to) {
    fputs("Vivace runs Conway's Game of Life and its relatives, fast.\n\n"
          "Usage: vivace [COMMAND] [INPUT] [OPTION...]\n\nCommands:\n",
          to);
    for (const cli_command *const *command = COMMANDS; *command != NULL; command++) {
        fprintf(to, "  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n", to);
    for (const cli_command *const *command = COMMANDS; *command != NULL; command++) {
        const char *examples = (*command)->examples;
        fprintf(to, "%.*s\n", (int)strcspn(examples, "\n"), examples);
    }
    fputs("\n'vivace COMMAND --help' lists a command's options; 'vivace --version' the version.\n",
          to);
}

static int dispatch(int argc, const char **argv) {
    if (argc < 2) {
        return play_command.run(argc, argv);
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        return dispatch(3, (const char *[]){argv[0], argv[2], "--help", NULL});
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("vivace %s\n", viv_version());
        return EXIT_DONE;
    }
    for (const cli_command *const *command = COMMANDS; *command != NULL; command++) {
        if (strcmp(argv[1], (*command)->name) == 0) {
            return (*command)->run(argc - 1, argv + 1);
        }
    }
    viv_error error;
    viv_pattern *builtin = NULL;
    if (argv[1][strspn(argv[1], "abcdefghijklmnopqrstuvwxyz")] == '\0' &&
        access(argv[1], F_OK) != 0 && viv_builtin(&builtin, argv[1], &error) != VIV_OK) {
        return CLI_FAIL(EXIT_USAGE, "'%s' is not a command or a file, and %s", argv[1],
                        error.message);
    }
    viv_pattern_free(builtin);
    return play_command.run(argc, argv);
}

int main(int argc, char **argv) {
    catch_signals();
    /* Commands get a copy, as they change it for popt. */
    cli_command_line = argv;
    const char **words = calloc((size_t)argc + 1, sizeof *words);
    if (words == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    int code = dispatch(argc, memcpy(words, argv, (size_t)argc * sizeof *words));
    free(words);
    progress_stop();
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && code == EXIT_DONE) {
        return CLI_FAIL(EXIT_FAILED, "cannot write to standard output: %s",
                        strerror(errno != 0 ? errno : EIO));
    }
    return code;
}

/* The table of commands, and the way from a command line to one of them. */
#include "cli/options.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const cli_command *const COMMANDS[] = {
    &play_command,    &run_command,  &convert_command, &combine_command,
    &compare_command, &find_command, &replace_command, &info_command,
    &render_command,  &show_command, &search_command,  &bench_command,
    &doctor_command,  NULL};

static int print_help(int argc, const char **argv) {
    if (argc > 2 && strcmp(argv[1], "help") == 0) {
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = "--help";
        return cli_start(&vivace_command, argc, argv);
    }
    cli_print_group_help(&vivace_command);
    puts("'vivace --version' prints the version.");
    return EXIT_DONE;
}

static int pick(int argc, const char **argv) {
    if (argc < 2) {
        return cli_start(&play_command, argc, argv);
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        return print_help(argc, argv);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("vivace %s\n", viv_version());
        return EXIT_DONE;
    }
    const cli_command *command = cli_find(&vivace_command, argv[1]);
    if (command != NULL) {
        return cli_start(command, argc - 1, argv + 1);
    }
    viv_error error;
    viv_pattern *builtin = NULL;
    if (argv[1][strspn(argv[1], "abcdefghijklmnopqrstuvwxyz")] == '\0' &&
        access(argv[1], F_OK) != 0 && viv_builtin(&builtin, argv[1], &error) != VIV_OK) {
        return CLI_FAIL(EXIT_USAGE, "'%s' is not a command or a file, and %s", argv[1],
                        error.message);
    }
    viv_pattern_free(builtin);
    return cli_start(&play_command, argc, argv);
}

const cli_command vivace_command = {.name = "",
                                    .summary = "Run Conway's Game of Life and its relatives, fast",
                                    .usage = "[COMMAND] [INPUT] [OPTION...]",
                                    .examples = "  vivace\n"
                                                "  vivace run acorn -g 1000 -o acorn-1000.rle\n"
                                                "  vivace convert gosper-gun -o gun.mc.gz\n"
                                                "  vivace info r-pentomino\n"
                                                "  vivace render copperhead -o copperhead.gif\n"
                                                "  vivace show camera --source test\n"
                                                "  vivace search crawlers herschel\n",
                                    .commands = COMMANDS,
                                    .pick = pick};

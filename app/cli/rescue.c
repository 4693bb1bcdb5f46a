#include "cli/rescue.h"

#include "cli/progress.h"
#include "format/formats.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void cli_print_word(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,";
    bool quoted = word[0] == '\0' || word[strspn(word, plain)] != '\0';
    fputs(quoted ? " '" : " ", stderr);
    for (; *word != '\0'; word++) {
        if (*word == '\'') {
            fputs("'\\'", stderr);
        }
        fputc(*word, stderr);
    }
    fputs(quoted ? "'" : "", stderr);
}

static void print_command(const char *saved, uint64_t goal, const cli_arguments *arguments) {
    /* The saved file has the rule and the grid. */
    static const char *const kept[OPTION_COUNT] = {
        [OPTION_UNTIL] = "--until",   [OPTION_PLOT] = "--plot",       [OPTION_OUTPUT] = "-o",
        [OPTION_FORMAT] = "--format", [OPTION_EVERY] = "--every",     [OPTION_ENGINE] = "--engine",
        [OPTION_CPU] = "--cpu",       [OPTION_THREADS] = "--threads", [OPTION_MEMORY] = "--memory",
        [OPTION_JSON] = "--json",     [OPTION_QUIET] = "--quiet"};
    fputs("  vivace run", stderr);
    cli_print_word(saved);
    if (arguments->values[OPTION_GENERATIONS] != NULL || arguments->values[OPTION_TO] != NULL) {
        fprintf(stderr, " --to %" PRIu64, goal);
    }
    for (int option = 0; option < OPTION_COUNT; option++) {
        const char *value = arguments->values[option];
        if (kept[option] != NULL && value != NULL) {
            cli_print_word(kept[option]);
            if (value[0] != '\0') {
                cli_print_word(value);
            }
        }
    }
    fputc('\n', stderr);
}

/* "dir/out.rle" gives "dir/out.gen123.rle", or "dir/out.gen123-2.rle" if that is taken. */
static void find_free_name(const char *output, uint64_t generation, const char *ending,
                           char name[PATH_MAX]) {
    const size_t longest_stem = NAME_MAX - 40;
    const char *slash = strrchr(output, '/');
    const char *base = slash != NULL ? slash + 1 : output;
    size_t stem = 1 + strcspn(base + 1, ".");
    int kept = (int)(base - output) + (int)(stem < longest_stem ? stem : longest_stem);
    char copy[16] = "";
    struct stat taken;
    int attempt = 1;
    do {
        snprintf(name, PATH_MAX, "%s%.*s.gen%" PRIu64 "%s.%s", output[0] == '-' ? "./" : "", kept,
                 output, generation, copy, ending);
        snprintf(copy, sizeof copy, "-%d", ++attempt);
    } while (lstat(name, &taken) == 0);
}

void cli_rescue(viv_universe *universe, uint64_t goal, cli_stop cause, const cli_output *output,
                const cli_arguments *arguments) {
    struct stat file;
    if (output->path == NULL || (stat(output->path, &file) == 0 && !S_ISREG(file.st_mode))) {
        return;
    }
    cli_interrupt = (viv_cancel){0};
    progress_show("saving; press Ctrl-C again to give up");
    char name[PATH_MAX];
    viv_error error;
    viv_pattern *pattern = NULL;
    viv_write_options options = {.limits = output->options.limits};
    viv_status status = viv_universe_snapshot(universe, &pattern, &error);
    if (status == VIV_OK) {
        find_free_name(output->path, viv_universe_generation(universe),
                       cause == STOPPED_AT_OUTPUT ? "mc" : viv_fitting_ending(pattern), name);
        status = viv_write_file(pattern, name, &options, &error);
    }
    if (status == VIV_OK) {
        cli_arguments again = *arguments;
        bool goes_on = cause == STOPPED_FROM_OUTSIDE || cause == STOPPED_BY_MEMORY;
        if (cause == STOPPED_BY_MEMORY) {
            again.values[OPTION_MEMORY] = NULL;
        }
        cli_say("saved it as %s%s", name,
                cause == STOPPED_BY_MEMORY ? "; to go on, where there is more memory, run"
                : goes_on                  ? "; to go on, run"
                                           : "");
        if (goes_on) {
            print_command(name, goal, &again);
        }
    } else {
        cli_say("it was not saved: %s", error.message);
    }
    viv_pattern_free(pattern);
}

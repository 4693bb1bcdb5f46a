/* step_pattern FILE GENERATIONS: prints a later generation of a pattern as RLE. */
#include <vivace/vivace.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char *rest = NULL;
    long long generations = argc == 3 ? strtoll(argv[2], &rest, 10) : -1;
    if (generations < 0 || rest == argv[2] || *rest != '\0') {
        fputs("usage: step_pattern FILE GENERATIONS\n", stderr);
        return 2;
    }
    viv_pattern *start = NULL;
    viv_pattern *end = NULL;
    viv_universe *universe = NULL;
    viv_universe_options options = {.expected_generations = (uint64_t)generations};
    char *text = NULL;
    size_t length = 0;
    viv_error error;
    bool failed = viv_read_file(&start, argv[1], NULL, &error) ||
                  viv_universe_from_pattern(&universe, start, &options, &error) ||
                  viv_universe_step(universe, (uint64_t)generations, VIV_NO_DEADLINE, &error) ||
                  viv_universe_snapshot(universe, &end, &error) ||
                  viv_write_text(end, NULL, &text, &length, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        fwrite(text, 1, length, stdout);
    }
    free(text);
    viv_pattern_free(end);
    viv_universe_free(universe);
    viv_pattern_free(start);
    return failed;
}

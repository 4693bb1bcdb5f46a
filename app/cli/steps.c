#include "cli/steps.h"

#include "cli/progress.h"

#include <vivace/advance.h>

const struct poptOption cli_step_options[] = {
    CLI_VALUE(OPTION_TRANSFORM, "transform", 0, "NAME",
              "rot90 (clockwise), rot180, rot270, flip_x, flip_y, swap_xy or swap_xy_flip"),
    CLI_VALUE(OPTION_MOVE, "move", 0, "DX,DY", "move it right and down"),
    CLI_VALUE(OPTION_CORNER, "at", 0, "X,Y", "put its top-left corner there"),
    CLI_VALUE(OPTION_CROP, "crop", 0, "X,Y,W,H", "keep only the cells in this area"),
    CLI_VALUE(OPTION_GENERATIONS, "generations", 'g', "N", "advance it by N generations"),
    POPT_TABLEEND};

typedef struct step {
    int option; /* 0 if the word is no step */
    int symmetry;
    viv_point point;
    viv_rect area;
    uint64_t generations;
} step;

static const char *symmetry_name(int index) {
    return viv_symmetry_name((viv_symmetry)index);
}

static int read_step(const cli_given *word, step *read) {
    *read = (step){word->option};
    switch (word->option) {
    case OPTION_TRANSFORM:
        return cli_read_choice(word->text, "--transform", symmetry_name, &read->symmetry);
    case OPTION_MOVE:
        return cli_read_point(word->text, "--move", &read->point);
    case OPTION_CORNER:
        return cli_read_point(word->text, "--at", &read->point);
    case OPTION_CROP:
        return cli_read_area(word->text, "--crop", &read->area);
    case OPTION_GENERATIONS:
        return cli_read_count(word->text, "-g", 0, VIV_MAX_GENERATION, &read->generations);
    default:
        read->option = 0;
        return EXIT_DONE;
    }
}

int cli_check_steps(const cli_arguments *arguments) {
    for (const cli_given *word = arguments->words; word->text != NULL; word++) {
        CLI_TRY(read_step(word, &(step){0}));
    }
    return EXIT_DONE;
}

static viv_status take_step(viv_pattern **made, const viv_pattern *pattern, const step *wanted,
                            const viv_limits *limits, viv_error *error) {
    const viv_rect from =
        wanted->option == OPTION_CORNER ? viv_pattern_extent(pattern) : (viv_rect){0};
    switch (wanted->option) {
    case OPTION_TRANSFORM:
        return viv_pattern_transform(made, pattern, (viv_symmetry)wanted->symmetry, limits, error);
    case OPTION_CROP:
        return viv_pattern_crop(made, pattern, wanted->area, limits, error);
    case OPTION_GENERATIONS:
        progress_show("advancing");
        return viv_pattern_advance(made, pattern, wanted->generations,
                                   &(viv_universe_options){.limits = *limits}, error);
    default:
        return viv_pattern_wrap(made, pattern, wanted->point.x - from.x, wanted->point.y - from.y,
                                viv_pattern_header(pattern)->grid, limits, error);
    }
}

static void warn_of_asymmetry(const viv_header *header, viv_symmetry symmetry) {
    if (!viv_header_has_symmetry(header, symmetry)) {
        cli_say("the %s lacks the symmetry %s, so the pattern may now behave differently",
                viv_rule_has_symmetry(header->rule, symmetry) ? "grid" : "rule",
                viv_symmetry_name(symmetry));
    }
}

int cli_take_steps(viv_pattern **pattern, const cli_arguments *arguments, int index,
                   const viv_limits *limits) {
    int inputs = 0;
    for (const cli_given *word = arguments->words; word->text != NULL; word++) {
        step wanted = {0};
        inputs += word->option == 0;
        CLI_TRY(index == (inputs > 0 ? inputs - 1 : 0) ? read_step(word, &wanted) : EXIT_DONE);
        if (wanted.option == OPTION_TRANSFORM && arguments->values[OPTION_QUIET] == NULL) {
            warn_of_asymmetry(viv_pattern_header(*pattern), (viv_symmetry)wanted.symmetry);
        }
        if (wanted.option != 0) {
            viv_error error;
            viv_pattern *made = NULL;
            CLI_TRY(cli_check(take_step(&made, *pattern, &wanted, limits, &error), &error));
            viv_pattern_free(*pattern);
            *pattern = made;
        }
    }
    return EXIT_DONE;
}

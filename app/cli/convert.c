/* vivace convert: write a pattern in another format. */
#include "cli/binarize.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/report.h"

static int write_pattern(const cli_arguments *arguments, const cli_output *output,
                         cli_input *input) {
    viv_error error;
    CLI_TRY(cli_output_check(output, &input->header));
    CLI_TRY(cli_input_realise(input, &output->options.limits));
    CLI_TRY(cli_check(cli_output_write(output, input->pattern, &error), &error));
    if (arguments->values[OPTION_JSON] != NULL) {
        report_json(cli_output_takes_stdout(output) ? stderr : stdout,
                    json_pack("{so so}", "population",
                              report_count(viv_pattern_population(input->pattern)), "bbox",
                              report_bounds(viv_pattern_bounds(input->pattern))));
    }
    return EXIT_DONE;
}

static int act(const cli_arguments *arguments) {
    viv_universe_options options;
    cli_output output;
    cli_input input;
    CLI_TRY(cli_universe_options(arguments, &options));
    CLI_TRY(cli_output_open(&output, arguments, &options.limits));
    output.wanted = true; /* with no -o, it goes to standard output */
    CLI_TRY((arguments->values[OPTION_BINARIZE] != NULL ? cli_photo_open : cli_input_open)(
        &input, arguments, &options.limits));
    int code = write_pattern(arguments, &output, &input);
    cli_input_close(&input);
    return code;
}

static const struct poptOption OPTIONS[] = {
    CLI_VALUE(OPTION_BINARIZE, "binarize", 0, "HOW",
              "sharpen[:FLOOR] or threshold[:LEVEL] (INPUT is a photograph; greys go to 255)"),
    CLI_INPUT_GROUP, CLI_GROUP(cli_output_options, "Output (add .gz to a name to compress it):"),
    CLI_GROUP(cli_common_options, "General:"), POPT_TABLEEND};

const cli_command convert_command = {
    .name = "convert",
    .summary = "Write a pattern in another format",
    .usage = "INPUT [-o FILE] [OPTION...]",
    .examples = "  vivace convert gosper-gun -o gun.mc.gz\n"
                "  vivace convert gun.mc.gz -o gun.png\n"
                "  vivace convert gun.png --binarize sharpen -o edges.rle\n"
                "  echo 'bo$2bo$3o!' | vivace convert - --format plaintext\n",
    .options = OPTIONS,
    .inputs = CLI_ONE_INPUT,
    .act = act};

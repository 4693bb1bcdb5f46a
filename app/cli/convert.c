/* vivace convert: write a pattern in another format, or turned, moved or cropped. */
#include "cli/binarize.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/steps.h"

static int write_pattern(const cli_arguments *arguments, const cli_output *output,
                         cli_input *input) {
    CLI_TRY(cli_output_check(output, &input->header));
    CLI_TRY(cli_input_realise(input, &output->options.limits));
    CLI_TRY(cli_take_steps(&input->pattern, arguments, 0, &output->options.limits));
    return cli_output_result(output, arguments, input->pattern, NULL);
}

static int act(const cli_arguments *arguments) {
    viv_universe_options options;
    cli_output output;
    cli_input input;
    CLI_TRY(cli_universe_options(arguments, &options));
    CLI_TRY(cli_check_steps(arguments));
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
    CLI_INPUT_GROUP,
    CLI_STEP_GROUP,
    CLI_OUTPUT_GROUP,
    CLI_GROUP(cli_common_options, "General:"),
    POPT_TABLEEND};

const cli_command convert_command = {
    .name = "convert",
    .summary = "Write a pattern in another format, or turn, move or crop it",
    .usage = "INPUT [-o FILE] [OPTION...]",
    .examples = "  vivace convert gosper-gun -o gun.mc.gz\n"
                "  vivace convert gun.mc.gz -o gun.png\n"
                "  vivace convert gun.png --binarize sharpen -o edges.rle\n"
                "  vivace convert gosper-gun --transform rot90 --at 0,0\n"
                "  echo 'bo$2bo$3o!' | vivace convert - --format plaintext\n",
    .options = OPTIONS,
    .inputs = CLI_ONE_INPUT,
    .keeps_order = true,
    .act = act};

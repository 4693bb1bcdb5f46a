#include "cli/binarize.h"

#include "base/error.h"
#include "base/file.h"
#include "cli/pictures.h"
#include "shell/photo.h"

#include <string.h>
#include <unistd.h>

static viv_status read_photo(viv_image *image, const char *name, const viv_limits *limits,
                             viv_error *error) {
    if (strcmp(name, "-") == 0) {
        return photo_read(image, STDIN_FILENO, limits, error);
    }
    int descriptor = -1;
    VIV_TRY(viv_file_open(name, &descriptor, error));
    viv_status status = photo_read(image, descriptor, limits, error);
    close(descriptor);
    return status;
}

static viv_status make_pattern(viv_pattern **pattern, const viv_image *image,
                               const viv_binarize_options *method, const cli_setting *wanted,
                               viv_error *error) {
    viv_bitmap cells;
    viv_pattern *plain = NULL;
    viv_header header = {.rule = wanted->has_rule ? wanted->rule : viv_rule_life()};
    VIV_TRY(viv_bitmap_new(&cells, (viv_rect){0, 0, image->width, image->height}, error));
    viv_status status = viv_binarize(&cells, image, NULL, method, error);
    status = status == VIV_OK ? viv_pattern_from_bitmap(&plain, &cells, &header, error) : status;
    if (status == VIV_OK) {
        status = viv_pattern_on_grid(pattern, plain, header.rule, wanted->grid, error);
    }
    viv_pattern_free(plain);
    viv_bitmap_free(&cells);
    return status;
}

int cli_photo_open(cli_input *input, const cli_arguments *arguments, const viv_limits *limits) {
    char *const *values = arguments->values;
    viv_binarize_options method;
    cli_setting wanted;
    *input = (cli_input){0};
    CLI_TRY(cli_read_binarize(arguments, &method));
    CLI_TRY(cli_read_setting(arguments, &wanted));
    if (arguments->input == NULL || values[OPTION_SOUP] || values[OPTION_SEED] ||
        values[OPTION_DENSITY]) {
        return CLI_FAIL(EXIT_USAGE, "--binarize takes a picture's file, and no soup");
    }
    if (method.method == VIV_BINARIZE_MOTION) {
        return CLI_FAIL(EXIT_USAGE, "one picture has no motion; use sharpen or threshold");
    }
    viv_image image = {0};
    viv_error error;
    viv_status status = read_photo(&image, arguments->input, limits, &error);
    status =
        status == VIV_OK ? make_pattern(&input->pattern, &image, &method, &wanted, &error) : status;
    viv_image_free(&image);
    if (status != VIV_OK) {
        viv_error_prefix(&error, "%s", arguments->input);
        return cli_check(status, &error);
    }
    input->header = *viv_pattern_header(input->pattern);
    return EXIT_DONE;
}

/* Whole commands, and bgolly on the same files. */
#include "growth.h"

#include <limits.h>
#include <stdio.h>

#define LAP(name, ...) (bench_run((const char *[]){__VA_ARGS__, NULL}), growth_lap(name))

typedef struct path {
    char text[PATH_MAX];
} path;

static path in_folder(const subject *input, const char *name) {
    path file;
    snprintf(file.text, sizeof file.text, "%s/%s", input->setup->folder, name);
    return file;
}

void growth_time_commands(const subject *input) {
    const char *vivace = input->setup->vivace;
    const char *bgolly = input->setup->bgolly;
    path rle = in_folder(input, "in.rle");
    path out = in_folder(input, "out.rle");
    path macrocell = in_folder(input, "out.mc");
    path chart = in_folder(input, "out.svg");
    path picture = in_folder(input, "out.png");
    viv_error error;
    GROWTH_DO(viv_write_file(input->pattern, rle.text, NULL, &error));
    growth_start_lap();
    LAP("run -g 50 -o RLE", vivace, "run", rle.text, "--threads=1", "-g50", "-o", out.text);
    if (bgolly != NULL && !input->is_spread_out) {
        LAP("  bgolly", bgolly, "-q", "-q", "-m", "50", "-o", out.text, rle.text);
    }
    LAP("run -g 50 --every 1 --plot", vivace, "run", rle.text, "--threads=1", "-g50", "--every=1",
        "--plot", chart.text);
    LAP("run -g 50 --until stable", vivace, "run", rle.text, "--threads=1", "-g50",
        "--until=stable");
    LAP("info -g 50", vivace, "info", rle.text, "--threads=1", "-g50");
    LAP("convert RLE to macrocell", vivace, "convert", rle.text, "-o", macrocell.text);
    LAP("convert macrocell to RLE", vivace, "convert", macrocell.text, "-o", out.text);
    if (bgolly != NULL) {
        LAP("  bgolly, only reading it", bgolly, "-q", "-q", "-a", "HashLife", "-m", "0",
            macrocell.text);
    }
    LAP("render -g 50 to PNG", vivace, "render", rle.text, "--threads=1", "-g50", "-o",
        picture.text);
}

/* `vivace render` and `vivace run --plot`. ffmpeg decodes what they write. */
#include "cli/shell.h"

#include <stdio.h>

/* `hashes FILE` prints one line for each frame. */
#define HASHES                                                                                     \
    "hashes() { ffmpeg -v error -i \"$1\" -pix_fmt rgb24 -f framemd5 - | sed '/^#/d; s/.* //'; };"
#define PROBE                                                                                      \
    "ffprobe -v error -count_frames -of csv=p=0 -show_entries "                                    \
    "stream=codec_name,width,height,nb_read_frames "

static void a_picture_has_the_right_cells(void **state) {
    assert_prints(
        "vivace render acorn -g 300 --theme plain --scale 1 --view -60,-60,120,120 -o a.png &&"
        "vivace run acorn -g 300 -q -o - --format cells | grep -v '^!' > a.cells &&"
        "vivace convert a.png --format cells | grep -v '^!' | cmp - a.cells && " PROBE "a.png",
        "png,120,120,1");
    assert_prints("vivace render gosper-gun -g 2^40 --size 300x200 -o far.png && " PROBE "far.png",
                  "png,300,200,1");
}

/* In a seamless loop of 4 frames, steps of 5 generations show the same film as steps of 1. */
static void periodic_patterns_loop_seamlessly(void **state) {
    assert_prints(
        HASHES "vivace render glider -o a.gif && hashes a.gif > a && sort -u a | wc -l &&"
               "vivace render glider --theme plain -o b.gif && hashes b.gif > b &&"
               "vivace render glider --theme plain --step 5 -o c.gif && hashes c.gif | cmp - b &&"
               "grep -c NETSCAPE2.0 a.gif",
        "4\n1\n");
    assert_prints("vivace render pulsar --size 99x77 -o p.gif && " PROBE "p.gif", "gif,99,77,3");
    assert_prints("vivace render glider --grid torus:6x9 -o t.gif && " PROBE "t.gif", ",72\n");
}

static void a_film_has_a_frame_for_each_step(void **state) {
    assert_prints("vivace render --soup 33x21 --scale 3 -g 95 --step 10 -o './-a:b c.mp4' && " PROBE
                  "'file:-a:b c.mp4'",
                  "h264,100,64,11");
}

static void a_film_has_the_colours_that_it_names(void **state) {
    assert_prints("vivace render block -g 1 --view 0,0,2,2 --size 8x8 -o a.mp4 &&"
                  "ffprobe -v error -of csv=p=0 -show_entries stream=color_space a.mp4",
                  "bt709");
    /* The luma of an old cell's #45b3f0, which in BT.601 would be 147. */
    assert_prints("vivace render block --view 0,0,2,2 --size 8x8 -o b.mp4 &&"
                  "ffmpeg -v error -i b.mp4 -f rawvideo - | od -An -tu1 -N1 | grep -cE '15[234]'",
                  "1\n");
}

static void a_film_needs_no_standard_input(void **state) {
    assert_prints("vivace render blinker --size 8x8 -o a.gif <&- && " PROBE "a.gif", "gif,8,8,2");
}

static void what_is_missing_is_named_and_nothing_is_left(void **state) {
    assert_refused("PATH=$(dirname \"$(command -v vivace)\") vivace render glider -o a.gif", 1,
                   "install the ffmpeg package");
    assert_refused("__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere vivace render glider -o a.png", 1,
                   "libgl1-mesa-dri");
    assert_refused(
        "ulimit -f 2; MESA_SHADER_CACHE_DISABLE=true vivace render --soup 99x99 -g 9 -o a.mp4", 1,
        "ffmpeg failed");
    assert_refused("vivace render glider -o a.jpg", 2, ".png, .gif or .mp4");
    assert_refused("vivace render glider -o gone/a.png", 1, "gone/a.png");
    assert_refused("vivace render glider --view 0,0,0,9 -o a.png", 2, "X,Y,WIDTH,HEIGHT");
    assert_refused("vivace render glider -g 1e9 --step 1 -o a.gif", 1, "larger --step");
    assert_refused("vivace render --soup 999x999 --scale 99 -o a.png", 1, "smaller --scale");
    assert_prints("ls -A | wc -l", "0\n");
}

static void a_plot_has_a_point_for_each_sample(void **state) {
    assert_prints("vivace run pi --until stable --plot p.svg -q > /dev/null &&"
                  "grep polyline p.svg | grep -o '[0-9],' | wc -l",
                  "174\n");
    assert_prints(
        "vivace run diehard -g 2^62 --every 2^61 --plot p.svg -q > /dev/null && cat p.svg",
        "points='100.00,96.25 100.38,420.00 ");
    assert_refused("vivace run glider -g 1 --plot p.png", 2, ".svg");
}

int main(void) {
    if (shell("command -v ffmpeg && command -v ffprobe") != 0) {
        puts("Skipped: ffmpeg is not installed");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        shell_test(a_picture_has_the_right_cells),
        shell_test(periodic_patterns_loop_seamlessly),
        shell_test(a_film_has_a_frame_for_each_step),
        shell_test(a_film_has_the_colours_that_it_names),
        shell_test(a_film_needs_no_standard_input),
        shell_test(what_is_missing_is_named_and_nothing_is_left),
        shell_test(a_plot_has_a_point_for_each_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* vivace show as it is typed, off screen. */
#include "show/driver.h"

#define SHOW "vivace show camera --offscreen --size 160x90 "
#define AWAIT(condition) "for i in $(seq 600); do " condition " && break; sleep 0.05; done; "
#define FRAMES_IN(file)                                                                            \
    "$(ffprobe -v quiet -count_packets -show_entries stream=nb_read_packets -of csv=p=0 " file ")"

static void nothing_is_stored_unless_asked_for(void **state) {
    assert_prints("HOME=$PWD MESA_SHADER_CACHE_DISABLE=true " SHOW
                  "--source test --duration 0.2 && "
                  "ls -A | wc -l",
                  "0");
    assert_prints(SHOW "--source missing.mp4 --duration 0.2 --json 2>&1",
                  "vivace: missing.mp4: No such file or directory; critters take over until there "
                  "is a picture\n{\"frames\": ");
}

static void a_kill_leaves_a_video_that_plays_and_no_child(void **state) {
    assert_prints(
        "ffmpeg -v error -f lavfi -i testsrc=s=64x48:d=1 in.mkv; " SHOW
        "--source in.mkv --record out.mp4 --snapshots kept --snapshot-minutes 0.005 "
        "& " AWAIT("[ \"0" FRAMES_IN(
            "out.mp4") "\" -ge 15 ] 2> /dev/null && [ -e kept ]") "children=$(cat "
                                                                  "/proc/$!/task/$!/"
                                                                  "children); kill "
                                                                  "-9 $!; "
                                                                  "living() { for id "
                                                                  "in $children; do "
                                                                  "grep -s "
                                                                  "'^State:.[^Z]' "
                                                                  "/proc/$id/status; "
                                                                  "done; }; " AWAIT("[ -z "
                                                                                    "\"$(living)\" "
                                                                                    "]") "echo "
                                                                                         "$(echo "
                                                                                         "$children"
                                                                                         " | wc "
                                                                                         "-w) "
                                                                                         "children,"
                                                                                         " $("
                                                                                         "living | "
                                                                                         "wc -l) "
                                                                                         "left",
        "2 children, 0 left");
    assert_prints("ffmpeg -v quiet -i out.mp4 -frames 15 -f rawvideo -pix_fmt gray - | wc -c",
                  "216000");
    assert_prints("ffprobe kept/vivace-00000001-*.png 2>&1", "160x90");
}

static void the_limiter_is_on_unless_turned_off(void **state) {
#define STROBE                                                                                     \
    SHOW "--source strobe.mkv --binarize threshold:128 --rate 30 --json --record a.mp4 "           \
         "--time-lapse 0.03 "
    assert_prints(
        "ffmpeg -v error -f lavfi -i 'color=s=32x18:d=2:r=15,format=gray,geq=255*mod(N\\,2)' "
        "-c ffv1 strobe.mkv; " STROBE "> report & " AWAIT("[ \"0" FRAMES_IN(
            "a.mp4") "\" -ge 60 ] 2> /dev/null") "kill $!; wait $!; echo $? $(grep -c "
                                                 "'dimmed_frames\": [1-9]' report)",
        "130 1");
    assert_prints(STROBE "--duration 1 --no-flash-limit", "\"dimmed_frames\": 0,");
}

static void a_file_holds_the_options_and_the_command_line_wins(void **state) {
    assert_prints("printf '\\357\\273\\277[camera]\\r\\nsnapshots = \"mine\" # why\\r\\n"
                  "[critters]\\nsnapshots = wrong\\n[show]\\n  offscreen = yes\\n  size: 50x50\\n"
                  "snapshots = general\\nduration = 0.2\\nsource = test\\njson = no' > a.ini && "
                  "vivace show camera --config a.ini --size 40x30 && ls | xargs && "
                  "ffprobe mine/* 2>&1 | grep -o 40x30",
                  "a.ini mine\n40x30");
    assert_prints(SHOW "--config '" VIVACE_DATA "/show.ini' --source test --duration 0.1", "");
}

static void mistakes_are_named_with_their_line(void **state) {
#define WITH_FILE(text) "printf '" text "' > a.ini && " SHOW "--config a.ini"
    assert_refused(WITH_FILE("# hello\\nrate = 5\\nsorce = x\\n"), 1, "a.ini:3: 'sorce' is not");
    assert_refused(WITH_FILE("\\n[critters]\\nrate = fast\\n"), 1,
                   "a.ini:3: --rate takes a number");
    assert_refused(WITH_FILE("preview = maybe\\n"), 1, "a.ini:1: preview is yes, no");
    assert_refused(WITH_FILE("[camra]\\nrate = 5\\n"), 1, "a.ini:2: rate is under [camra]");
    assert_refused(WITH_FILE("rate = 5\\npreview\\nseed = 1\\n"), 1, "a.ini:2: a line is");
    assert_refused(WITH_FILE("source = %05000d\\n"), 1, "a.ini:1: a line has at most");
    assert_refused(WITH_FILE("[show]\\rrate = 5\\r"), 1, "a.ini:1: lines must end");
    assert_refused(SHOW "--config none.ini", 1, "none.ini: No such file");
    assert_refused("vivace show", 2, "the shows are");
    assert_refused(SHOW "--feed replace:0", 2, "takes a number");
    assert_refused(SHOW "--record a.gif", 2, ".mp4 or .mkv");
    assert_refused(SHOW "--time-lapse 5", 2, "needs --record");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(nothing_is_stored_unless_asked_for),
        shell_test(a_kill_leaves_a_video_that_plays_and_no_child),
        shell_test(the_limiter_is_on_unless_turned_off),
        shell_test(a_file_holds_the_options_and_the_command_line_wins),
        shell_test(mistakes_are_named_with_their_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

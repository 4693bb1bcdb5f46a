/* The player on a terminal, which tmux provides. */
#include "cli/shell.h"

#include <stdio.h>

/* Defines `t` for tmux on a socket of the test's own, and `sees`, which waits for some text. */
#define TMUX                                                                                       \
    "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; export XDG_STATE_HOME=$PWD;"                   \
    "t() { tmux -u -f /dev/null -S \"$PWD/socket\" \"$@\"; }; trap 't kill-server' EXIT; set -e;"  \
    "sees() { for i in $(seq 400); do t capture-pane -p | grep -qF -- \"$1\" && return;"           \
    "sleep 0.05; done; t capture-pane -p; echo \"no $1\"; false; };"                               \
    "start() { t new-session -d -x 80 -y 24 \"$1; echo ended with \\$?; sleep 60\"; };"

static void it_plays_in_braille_where_there_is_no_display(void **state) {
    assert_prints(TMUX "start 'echo 2o\\$2o! | vivace - --scale 1 --paused';"
                       "sees '\u2880\u2840'; sees '\u2808\u2801'; sees 'paused  gen 0  pop 4';"
                       "t send-keys s Tab; sees 'gen 1,001'; t send-keys Up; sees 'gen/s 35';"
                       "t send-keys '?'; sees 'step back'; t send-keys x C-c; sees 'ended with 0';"
                       "echo fine",
                  "fine");
}

static void the_mouse_and_pastes_work_and_drawings_are_kept(void **state) {
    assert_prints(TMUX "start 'vivace --empty --paused; vivace --resume -o out.rle'; sees 'pop 0';"
                       "t send-keys -l \"$(printf '\\033[<0;10;5M\\033[<32;12;5M\\033[<0;12;5m')\";"
                       "sees 'pop 5'; t set-buffer '2o$\n2o!'; t paste-buffer -p; sees 'Click to';"
                       "t send-keys -l \"$(printf '\\033[<0;30;9M\\033[<0;30;9m')\"; sees 'pop 9';"
                       "t send-keys s; sees 'gen 1 '; t send-keys C-z C-y C-r; sees 'gen 0  pop 9';"
                       "t send-keys Up; sees 'gen/s 35'; t send-keys C-q; sees 'gen/s 30';"
                       "t send-keys C-q; sees 'kept your drawing'; sees 'ended with 0';"
                       "vivace run out.rle -g 0",
                  "B3/S23:T160,96: population 9");
}

static void with_neither_it_prints_a_speed(void **state) {
    assert_refused("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; vivace glider", 1,
                   "set DISPLAY");
    assert_refused("setsid -w vivace --terminal", 1, "no terminal");
    assert_prints("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; vivace", "cells/s");
}

int main(void) {
    if (shell("command -v tmux") != 0) {
        puts("Skipped: tmux is not installed");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        shell_test(it_plays_in_braille_where_there_is_no_display),
        shell_test(the_mouse_and_pastes_work_and_drawings_are_kept),
        shell_test(with_neither_it_prints_a_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

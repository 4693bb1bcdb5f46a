#!/bin/bash
# Runs that are stopped by a signal or by a failure, and the commands that go on from them.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# A diehard, which is gone after 130 generations, among oscillators with a long common period.
DIEHARD=$(realpath "$(dirname "$0")/diehard-among-oscillators.rle")

# interrupt SIGNAL LINES COMMAND...: signals the command once it has printed so many lines. It must
# have more to print than a pipe holds. Leaves all of its lines in `before`, and its messages in $err.
interrupt() {
    local signal=$1 count=$2 code=0 line
    shift 2
    mkfifo "$TMPDIR/lines"
    "$@" >"$TMPDIR/lines" 2>"$TMPDIR/messages" &
    {
        for ((; count > 0; count--)); do
            IFS= read -r line
            printf '%s\n' "$line"
        done
        # The pauses let the signal come while the pipe is full.
        sleep 0.1
        kill "-$signal" $!
        sleep 0.05
        cat
    } <"$TMPDIR/lines" >before
    wait $! || code=$?
    rm "$TMPDIR/lines"
    err=$(cat "$TMPDIR/messages")
    equals "$code" 130
    contains "$err" "interrupted at generation "
}

# The command that the last message offers.
go_on() {
    sh -c "$(sed -n '/^  vivace run/,$p' <<<"$err")"
}

test_a_signal_saves_the_run_beside_its_file() {
    vivace run --soup 64x64 -g 1e6 -q -o unbroken.rle
    for signal in INT TERM HUP; do
        echo old >"it's.rle"
        interrupt "$signal" 3 env --default-signal vivace run --soup 64x64 -g 2^50 --every 1 -o "it's.rle"
        contains "$err" "  vivace run 'it'\\''s.gen"
        contains "$err" " --to 1125899906842624 -o 'it'\\''s.rle' --every 1 --resume "
        equals "$(cat "it's.rle")" old
        vivace run it*.gen*.rle --to 1e6 -q -o resumed.rle
        cmp resumed.rle unbroken.rle
        rm it*
    done
}

test_so_does_a_reader_that_goes_away() {
    vivace run glider -g 2^50 --every 1 -o out.rle 2>"$TMPDIR/messages" | head -n 3 >/dev/null
    contains "$(cat "$TMPDIR/messages")" "cannot write the results"
    ls out.gen*.rle >/dev/null
}

# The lines before and after the signal, the chart and the cells must all be the unbroken run's.
resumes_exactly() {
    local name=$1
    shift
    mkdir unbroken
    (cd unbroken && vivace run -q --plot chart.svg -o "$name" "$@" >lines)
    interrupt TERM 5 vivace run -q --plot chart.svg -o "$name" "$@"
    [[ $err != *$'\e'* ]]
    go_on | sed 1d >after
    cat before after | cmp - unbroken/lines
    cmp chart.svg unbroken/chart.svg
    cmp "./$name" "unbroken/$name"
}

test_lines_and_samples_go_on_where_they_stopped() {
    resumes_exactly out.rle --soup 64x64 -g 70001 --every 7
}

test_a_run_until_stable_goes_on_to_its_end() {
    resumes_exactly out.mc lidka --until stable --every 3
}

test_states_are_saved_and_go_on() {
    (mkdir marks && cd marks && resumes_exactly out.rle lidka --rule LifeHistory --until stable --every 3)
    resumes_exactly out.mc --soup 64x64 --rule 345/2/4 -g 30001 --every 3
}

test_odd_names_come_back_through_the_shell() {
    resumes_exactly $'-a \e[31m"$x\n\xff\xc2\x9b.rle' -g 20000 --every 1 -- acorn
}

has_worked_for_a_while() {
    [ "$(cut -d ' ' -f 14 "/proc/$1/stat")" -ge 20 ]
}

test_a_run_that_was_watched_past_its_end_looks_back() {
    # So large a soup does not settle for as long as this waits.
    vivace run --soup 4096x4096 --until stable -o out.rle 2>"$TMPDIR/messages" &
    wait_until has_worked_for_a_while $!
    kill $!
    exits 130 wait $!
    err=$(cat "$TMPDIR/messages")
    contains "$err" " -o out.rle --until stable --resume out.gen"
    cmp out.start.rle <(vivace run --soup 4096x4096 -g 0 -q -o -)

    # The same checkpoint serves a pattern that had settled long before it was interrupted.
    local generation
    generation=$(sed 's/.*"generation":\([0-9]*\).*/\1/' out.gen*.json)
    vivace run "$DIEHARD" -g 0 -q -o out.start.rle
    vivace run "$DIEHARD" -g 55431 -q -o later.rle
    sed "s/\"generation\":$generation/\"generation\":55431/" out.gen*.json >later.json
    prints "Generation 130 " vivace run later.rle --until stable --resume later.json
    refuses 1 "belongs to generation 55431" vivace run "$DIEHARD" --until stable --resume later.json
    refuses 1 "a run with another end" vivace run later.rle --to 60000 --resume later.json
    refuses 1 "a run with another end" vivace run later.rle --until stable -g 9 --resume later.json
    refuses 1 "not a checkpoint" vivace run later.rle --until stable --resume later.rle
}

test_a_marked_run_is_saved_before_its_end_is_known() {
    vivace run --soup 4096x4096 --rule LifeHistory --until stable -o out.rle 2>"$TMPDIR/messages" &
    wait_until has_worked_for_a_while $!
    kill $!
    exits 130 wait $!
    contains "$(cat "$TMPDIR/messages")" "the marks catch up"
    grep -q "rule = LifeHistory" out.start.rle
    grep -q "rule = B3/S23" out.gen*.rle

    # A smaller pattern takes the soup's place, so that the run can end.
    vivace run "$DIEHARD" --rule LifeHistory -g 0 -q -o out.start.rle
    vivace run "$DIEHARD" -g 100 -q -o later.rle
    sed 's/"generation":[0-9]*/"generation":100/' out.gen*.json >later.json
    prints "Generation 130 of LifeHistory" vivace run later.rle --until stable --resume later.json -o out.rle
    cmp out.rle <(vivace run out.start.rle -g 130 -q -o -)
}

test_a_marked_run_that_never_settles_is_saved_with_its_marks() {
    exits 1 vivace run gosper-gun --rule LifeHistory --until stable -o out.rle
    local saved=(out.gen*.rle)
    cmp "${saved[0]}" <(vivace run gosper-gun --rule LifeHistory -g "${saved[0]//[^0-9]/}" -q -o -)
}

test_only_a_second_ctrl_c_gives_up_saving() {
    local signal
    for signal in TERM INT; do
        env --default-signal vivace run --soup 16384x16384 --engine dense -g 2^50 --every 1 \
            -o "$signal.rle" >"$signal.lines" 2>"$signal.messages" &
        wait_until grep -q '^ *1 ' "$signal.lines"
        kill "-$signal" $!
        wait_until compgen -G '.vivace-*' >/dev/null
        # The pause lets the time pass in which a SIGINT counts as a copy of the first.
        kill -STOP $! && sleep 0.3 && kill "-$signal" $! && kill -CONT $!
        exits 130 wait $!
    done
    contains "$(cat TERM.messages)" "saved it as"
    contains "$(cat INT.messages)" "it was not saved"
}

test_a_signal_after_the_output_was_replaced_is_no_failure() {
    # The chart comes after the cells, and waits for its pipe.
    mkfifo chart.svg
    vivace run acorn -g 1000 --plot chart.svg -o out.rle >lines &
    wait_until test -e out.rle
    kill $!
    grep -q "</svg>" chart.svg
    exits 0 wait $!
    contains "$(cat lines)" "Generation 1000 "
    equals "$(echo out*)" out.rle
}

test_a_finished_run_outlives_its_folder() {
    mkdir folder
    mkfifo lines
    vivace run acorn -g 20000 --every 1 -o folder/out.rle >lines 2>messages &
    {
        read -r
        rmdir folder
        cat >/dev/null
    } <lines
    exits 1 wait $!
    err=$(cat messages)
    contains "$err" "saved it as $TMPDIR/out.gen20000.rle"
    equals "$(stat -c %a "$TMPDIR/out.gen20000.rle")" 600
    mkdir folder
    go_on >/dev/null
    cmp folder/out.rle <(vivace run acorn -g 20000 -q -o -)
}

run_tests "$@"

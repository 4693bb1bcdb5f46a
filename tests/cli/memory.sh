#!/bin/bash
# --memory holds for the whole process, and running out of memory misleads nobody.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# The program itself and its buffers, as docs/commands.md allows. A GPU's driver takes more, so the
# runs on a torus name their engine.
OVERHEAD_MIB=16

# stays_within MIB CODE COMMAND...: runs the command with that budget, and checks its peak.
stays_within() {
    exits "$2" /usr/bin/time -o "$TMPDIR/peak" -f %M "${@:3}" --memory "$1M"
    local peak
    peak=$(tail -n 1 "$TMPDIR/peak")
    [ "$peak" -le $((($1 + OVERHEAD_MIB) * 1024)) ] || fail "${*:3}" "took $peak KiB of $1 MiB"
}

# Each further thread would add a halo, whose size depends on the processor.
test_a_grid_that_fills_the_budget_is_saved() {
    vivace run --soup 8192x8192 -g 200 -q -o roomy.rle
    stays_within 9 0 vivace run --soup 8192x8192 --engine dense --threads 1 -g 200 -o tight.rle
    cmp tight.rle roomy.rle
}

test_saving_takes_no_second_budget() {
    for ending in rle mc png; do
        stays_within 36 0 vivace run --soup 16384x16384 --density 0.1 --engine dense -g 8 -o "out.$ending"
    done
}

test_a_grid_that_leaves_no_room_to_save_is_refused_before_it_runs() {
    exits 0 vivace run --soup 1000000x64 --engine dense --memory 14M -g 1
    refuses 1 "writing the result needs" vivace run --soup 1000000x64 --engine dense --memory 14M -g 2^50 -o out.rle
    equals "$(ls -A)" ""
}

test_a_file_and_its_engine_share_the_budget() {
    vivace run --soup 16384x16384 --density 0.1 -g 0 -q -o soup.png
    stays_within 50 1 vivace run soup.png --engine dense -g 1
    contains "$err" "the memory budget is 50 MiB, which leaves"
    stays_within 80 0 vivace run soup.png --engine dense -g 1 -o out.mc
}

test_a_run_that_outgrows_the_budget_is_saved_within_it() {
    stays_within 4 1 vivace run gosper-gun --engine sparse -g 1e7 -o out.rle
    contains "$err" "to go on, where there is more memory, run"
    local generation=${err#*at generation }
    cmp out.gen*.rle <(vivace run gosper-gun -g "${generation%%:*}" -q -o -)
}

test_a_small_budget_that_the_engine_fills_still_leaves_room_to_save() {
    exits 0 vivace run acorn -g 6000 --engine sparse --memory 80K -o out.rle
    cmp out.rle <(vivace run acorn -g 6000 -q -o -)
}

test_a_row_that_is_too_long_for_the_budget_is_saved_as_macrocell() {
    # The puffer lays one row of blinkers, and RLE needs all of a row in memory at once.
    local puffer='3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!'
    stays_within 8 1 vivace run "$puffer" --engine sparse -g 1e7 -o out.rle
    local generation=${err#*at generation }
    cmp <(vivace convert out.gen*.mc) <(vivace run "$puffer" -g "${generation%%:*}" -q -o -)
}

in_address_space() {
    (ulimit -v "$1" && "${@:2}")
}

test_json_is_whole_or_absent() {
    { yes "#C $(printf '%01000d' 0)" | head -n 8000 && echo 'bo$2bo$3o!'; } >talk.rle
    vivace info talk.rle --json >whole.json
    local size code outcomes=
    for ((size = 16000; size <= 120000; size += 4000)); do
        code=0
        in_address_space "$size" vivace info talk.rle --json --threads 1 >out.json 2>/dev/null || code=$?
        outcomes+=" $code"
        if [ "$code" = 0 ]; then
            contains "$(tail -c 2 out.json)" "}"
            [ "$(wc -c <out.json)" -gt 8000000 ]
        else
            [ ! -s out.json ]
        fi
    done
    contains "$outcomes" " 1 "
    contains "$outcomes" " 0"
}

run_tests "$@"

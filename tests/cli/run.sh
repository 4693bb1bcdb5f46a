#!/bin/bash
# `vivace run`, `bench`, `doctor` and the help.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_it_runs_every_kind_of_input() {
    local moved="Generation 4 of B3/S23: population 5, 3x3 at (1, 1)"
    prints "$moved" vivace run glider -g 4
    prints "$moved" vivace run 'bo$2bo$3o!' -g 4
    prints "$moved" vivace run - -g 4 <<<'bo$2bo$3o!'
    echo 'bo$2bo$3o!' >g.rle
    prints "$moved" vivace run -g4 g.rle
    mkdir glider
    prints "$moved" vivace run glider -g 4
    echo '3o!' >block
    prints "population 3" vivace run block -g 0
}

test_it_prints_json() {
    prints '{"rule": "B3/S23:T1024,1024", "generation": "1000", "population": "44845", "bbox": ["-512", "-512", "511", "511"], "engine": ' \
        vivace run --soup 1024x1024 --seed 1 -g 1e3 --json
    contains "$out" '"step_seconds": '
    prints '"4611686018427387904", "population": "0", "bbox": null' vivace run diehard -g 2^62 --json
}

test_files_keep_position_and_generation() {
    vivace run r-pentomino -g 60 -q -o a.rle
    vivace run a.rle -g 40 -q -o a.rle
    vivace run r-pentomino --to 100 -q -o - | cmp - a.rle
    grep -qx "#CXRLE Pos=-34,-11 Gen=100" a.rle
    refuses 1 "already at generation 100" vivace run a.rle --to 99
    refuses 1 "end at 2^62" vivace run a.rle -g 2^62
}

test_patterns_on_standard_output_can_be_piped() {
    vivace run glider -g 4 -o - --json | prints "at (2, 2)" vivace run - -g 4
    vivace run glider -g 4 -o /dev/stdout | prints "at (2, 2)" vivace run - -g 4
}

test_rule_and_grid_can_be_changed() {
    prints "T8,8: population 5, 3x3 at (-1, -1)" vivace run glider --grid torus:8x8 -g 32
    prints "population 4, 2x2 at (4, 4)" vivace run glider --rule B3/S23:P12,12 -g 100
    prints "B2/S:T9,9" vivace run $'x=3,y=1,rule=B3/S23:T9,9\n3o!' --rule seeds -g0
    prints "population 49856" vivace run --soup 1024x1024 --grid plane -g 1000
    prints "population 100," vivace run --soup 10x10 --density 100% -g 0
    refuses 1 "3x3, which does not fit a 2x9 box" vivace run glider --grid box:2x9 -g 1
    refuses 1 "does not fit" vivace run --soup 9x9 --grid torus:8x9 -g 1
    prints "B3/S23:K9*,9: population 5" vivace run glider --grid 'klein:9*x9' --engine hash -g 99
    prints "B3/S23:T0,9: population 5" vivace run glider --grid tube:0x9 -g 9999
}

test_every_prints_the_start_each_step_and_the_end() {
    contains "$(vivace run gosper-gun -g 70 --every 30 -q | awk '{printf "%s:%s ", $1, $2}')" \
        "generation:population 0:36 30:41 60:46 70:"
    equals "$(vivace run block -g 60 --every 30 --json | wc -l)" 3
}

test_the_plane_reaches_2_to_the_62() {
    prints "3x3 at (1152921504606846976, 1152921504606846976)" vivace run glider -g 2^62
}

test_a_result_too_large_for_its_format_is_not_lost() {
    exits 1 vivace run gosper-gun -g 2^40 -o big.rle --plot chart.svg
    contains "$out" "Generation 1099511627776 of"
    contains "$err" "saved it as big.gen1099511627776.mc"
    equals "$(echo *)" "big.gen1099511627776.mc chart.svg"
    prints "Generation   1099511627776" vivace info big.* -g 0
}

test_wrong_usage_exits_with_2() {
    refuses 2 "'walk' is not a command or a file" vivace walk
    refuses 2 "-g N" vivace run glider
    refuses 2 "give a pattern" vivace run -g 1
    refuses 2 "'block' is one argument too many" vivace run glider block -g 1
    refuses 2 "--fast: unknown option" vivace run glider -g 1 --fast
    refuses 2 "whole number" vivace run glider -g -1
    refuses 2 "whole number" vivace run glider -g 1.000
    refuses 2 "must be from 0 to" vivace run glider -g 1e30
    refuses 2 "auto, dense" vivace run glider -g 1 --engine warp
    refuses 2 "--threads must be from 1" vivace run glider -g 1 --threads 0
    refuses 2 "such as 512M" vivace run glider -g 1 --memory lots
    refuses 2 "need --soup" vivace run glider -g 1 --seed 2
    refuses 2 "from 0 to 1" vivace run --soup 9x9 --density 2 -g 1
    refuses 2 "different grids" vivace run glider -g 1 --rule Life:T9,9 --grid plane
}

test_bad_input_leaves_no_file() {
    refuses 1 "did you mean glider?" vivace run gilder -g 1 -o out.rle
    refuses 1 "no such file" vivace run bob -g 1 -o out.rle
    refuses 1 "lost.rle" vivace run lost.rle -g 1 -o out.rle
    refuses 1 "standard input:3: " vivace run - -g 1 -o out.rle <<<$'x = 1, y = 1\no$\n?!'
    refuses 1 "at most 8" vivace run glider --rule B39/S23 -g 1 -o out.rle
    refuses 1 "at least 1x1" vivace run --soup 0x5 -g 1 -o out.rle
    refuses 1 "such as 1024x768" vivace run --soup big -g 1 -o out.rle
    refuses 1 "budget is 8 MiB" vivace run --soup 20000x20000 --memory 8M -g 1 -o out.rle
    refuses 1 "missing/out.rle" vivace run glider -g 2^60 -o missing/out.rle
    equals "$(ls -A)" ""
}

test_a_full_disk_is_an_error() {
    refuses 1 "space left" vivace run glider -g 1 -o /dev/full
    refuses 1 "space left" sh -c 'vivace run glider -g 1 >/dev/full'
    echo old >out.rle
    exits 1 prlimit --fsize=4096 vivace run --soup 999x999 -g 1 -o out.rle
    contains "$err" $'out.rle: cannot be written: file too large\nvivace: it was not saved: '
    equals "$(ls -A && cat out.rle)" $'out.rle\nold'
}

test_doctor_and_bench_report_the_engines() {
    prints "dense   works on " vivace doctor
    contains "$out" $'\ncuda '
    prints '{"engine": "hash", "works": true' vivace doctor --json
    refuses 1 "memory budget" vivace bench --engine dense --memory 1K --json
    refuses 1 "no steady rate" vivace bench --engine hash --json
    refuses 1 "no steady rate" vivace bench --engine sparse --json
    contains "$(vivace bench --engine dense --threads 1 --json --memory 200K | head -n 1)" \
        '"width": 1024, "height": 1024, "generations_per_second": '
}

test_the_examples_in_the_help_work() {
    prints "vivace 0." vivace --version
    prints $'Examples:\n  vivace\n  vivace run ' vivace --help
    prints "--soup=WxH" vivace help run
    echo xs4_33 >census.csv
    for command in run convert info; do
        vivace "$command" --help | sed '1,/^Examples/d' | exits 0 sh -e
    done
}

run_tests "$@"

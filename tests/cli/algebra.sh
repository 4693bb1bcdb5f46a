#!/bin/bash
# The steps of `vivace convert`, and `vivace combine`, `compare`, `find` and `replace`.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# cells COMMAND...: gives the live cells of the command's pattern on one line.
cells() {
    vivace "$@" | vivace convert - --rule Life --grid plane --format life106 | grep -v '^#' | paste -sd,
}

test_steps_are_taken_in_order() {
    equals "$(cells convert '2o$o!' --transform rot90)" "-1 0,0 0,0 1"
    equals "$(cells convert 'o!' --move 3,1 --transform rot90)" "-1 3"
    equals "$(cells convert --transform rot90 'o!' --move 3,1 --move -1e3,2^4)" "-997 17"
    equals "$(cells convert '3o!' -g 1 --at 5,5 --crop 5,6,9,9)" "5 6,5 7"
    equals "$(cells convert 'x = 0, y = 0, rule = B3/S23:T8,8
2o!' --at 8000003,-5)" "-4 3,3 3"
}

test_mistakes_are_named() {
    refuses 2 "rot90" vivace convert glider --transform left
    refuses 2 "--move takes two" vivace convert missing.rle --move 1,2,3
    refuses 2 "--at takes two" vivace convert glider --at 2^62,0
    refuses 2 "X,Y,WIDTH,HEIGHT" vivace convert glider --crop 0,0,0,1
    refuses 2 "one argument too many" vivace convert glider block
    refuses 1 "box" vivace convert glider --grid box:9x9 --move 9,0
    refuses 2 "two or more" vivace combine glider
    refuses 2 "standard input" vivace combine - -
    refuses 1 "choose one with --rule" vivace combine glider $'x = 1, y = 1, rule = B36/S23\no!'
    refuses 1 "empty space is alive" vivace combine glider glider -g 1 --rule B03/S23
    refuses 1 "no live cell" vivace replace glider xs0_0 block
    refuses 2 "has phases" vivace find glider r-pentomino --any-phase
}

test_a_missing_symmetry_gets_a_warning() {
    exits 0 vivace convert glider --rule B2/S34H --transform flip_x
    contains "$err" "the rule lacks the symmetry flip_x"
    exits 0 vivace convert glider --grid sphere:9 --transform rot90
    contains "$err" "the grid lacks the symmetry rot90"
    exits 0 vivace convert glider --rule B2/S34H --transform swap_xy
    equals "$err" ""
}

test_each_operation_combines() {
    equals "$(cells combine '2o!' '2o!' --move 1,0 'o!' --at 0,4)" "0 0,1 0,2 0,0 4"
    equals "$(cells combine '2o!' '2o!' --move 1,0 --by intersection)" "1 0"
    equals "$(echo '2o!' | cells combine '2o!' - --move 1,0 --by difference)" "0 0"
    equals "$(cells combine --by xor '2o!' '2o!' --move 1,0)" "0 0,2 0"
    equals "$(cells combine xs0_0 '2o!' --at 3,0 --grid torus:8x8)" "-4 0,3 0"
    # The second pattern is advanced under the first one's rule.
    equals "$(cells combine $'x = 0, y = 0, rule = B/S0\n!' 'o!' -g 5)" "0 0"
}

test_compare_answers_as_cmp_does() {
    prints same vivace compare glider glider
    exits 1 vivace compare glider glider -g 4
    equals "$out" different
    prints "same after --move 1,1" vivace compare glider glider -g 4 --any-position
    exits 1 vivace compare glider $'x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!'
    equals "$out" "different, under B3/S23 and B36/S23"
    refuses 2 missing.rle vivace compare glider missing.rle
    exits 2 bash -c 'vivace compare glider glider >/dev/full'
    vivace convert lwss -g 7 --transform rot270 --at 40,-9 -o later.rle
    exits 1 vivace compare lwss later.rle --any-phase --any-position
    prints "same after -g" vivace compare lwss later.rle --any-phase --any-orientation
    # shellcheck disable=SC2086 # These are several words.
    vivace compare lwss ${out#same after} later.rle
    prints '{"same": true, "phase": 1' vivace compare blinker blinker -g 1 --any-phase --json
}

test_find_answers_as_grep_does() {
    vivace combine block --at 4,5 glider -g 2 --transform flip_y --at -20,7 -o two.rle
    equals "$(vivace find two.rle block)" "4,5 id 0"
    exits 1 vivace find two.rle glider --count
    equals "$out" 0
    prints '{"x": "-20", "y": "7"' vivace find two.rle glider --any-phase --any-orientation --json
    exits 1 vivace find '3o$2o!' block
    prints "0,0 id 0" vivace find '3o$2o!' block --margin 0
    exits 1 vivace find '2o2bo$2o!' block --margin 3
    refuses 2 missing.rle vivace find missing.rle block
}

test_replace_writes_the_pattern() {
    equals "$(cells replace '2o3bo$2o!' block 'o!' --move 0,-3 -q)" "0 -3,5 0"
    prints '"copies": "8"' vivace replace r-pentomino -g 1103 block tub -o tubs.rle --json
    prints 8 vivace find tubs.rle tub --count
    exits 0 vivace replace glider block tub
    equals "$err" "vivace: replaced 0 copies"
}

test_a_huge_pattern_is_not_expanded() {
    local any=(--any-orientation --any-phase --memory 64M)
    vivace run gosper-gun -g 2^50 -q -o gun.mc
    vivace convert gun.mc --transform rot90 --move 2^40,7 -o turned.mc --memory 64M
    prints "same after --transform rot90 --move 1099511627776,7" \
        vivace compare gun.mc turned.mc --any-orientation --memory 64M
    prints $((2 ** 50 / 30)) vivace find turned.mc glider --count "${any[@]}"
    refuses 2 "use --count" vivace find gun.mc glider "${any[@]}"
    vivace replace gun.mc glider xs0_0 -q "${any[@]}" | vivace compare - gosper-gun -g $((2 ** 50 % 30))
    refuses 2 "too large" vivace find gun.mc gun.mc
}

run_tests "$@"

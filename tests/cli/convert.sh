#!/bin/bash
# `vivace convert`.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_it_converts_by_ending_and_through_pipes() {
    vivace convert acorn -o a.mc.gz
    vivace convert a.mc.gz -o a.png
    vivace convert - --format life106 <a.png | prints $'.O.....\n...O...\nOO..OOO' vivace convert - --format cells
    gzip -t a.mc.gz
    prints $'#N acorn\n' vivace convert a.mc.gz
    prints '"bbox": ["-50", "-35"' vivace convert --soup 100x70 -o s.rle --json
}

test_notes_survive() {
    printf '#N Pair\n#O John Conway\n#C two cells\n2o!' | vivace convert - --format cells |
        prints $'Name         Pair\nAuthor       John Conway\nComments     two cells\n' vivace info - -g 0
}

test_apgcodes_go_both_ways() {
    equals "$(vivace convert lwss --format apgcode)" xq4_6frc
    vivace convert xp2_7e -o t.apg
    cmp t.apg <<<xp2_7e
    refuses 1 "only a still life" vivace convert herschel -o h.apg
    equals "$(ls)" t.apg
}

test_nothing_is_lost_silently() {
    refuses 1 "B36/S23" vivace convert glider --rule HighLife -o g.cells
    refuses 1 "g.cells" vivace run --soup 9x9 -g 2^60 -o g.cells
    refuses 2 "word" vivace convert glider --format word
    equals "$(ls)" ""
}

test_any_rule_goes_through_the_formats_that_hold_rules() {
    local rule
    for rule in B2-a/S12 B2o/S2m34H B02/S013V W30 MAPGIgOhwACCAkiBio4gRAB+A; do
        vivace convert glider --rule "$rule" -o g.lif
        vivace convert g.lif -o g.mc
        prints "rule = $rule"$'\n' vivace convert g.mc
        refuses 1 "cannot hold the rule $rule" vivace convert g.mc -o g.cells
    done
    refuses 1 "an odd generation" vivace run glider --rule B03/S23 -g 1000000001 -o odd.lif
}

test_a_second_pattern_is_named() {
    printf '3o!\n2o$2o!\n' >two.rle
    prints $'#C 2o$2o!\n' vivace convert two.rle
    equals "$err" "vivace: two.rle: only the first pattern is opened; more follow from line 2, and are kept as comments"
    exits 0 vivace run two.rle -g 1 --quiet -o next.rle
    equals "$err" ""
    prints 'o$o$o!' cat next.rle
}

run_tests "$@"

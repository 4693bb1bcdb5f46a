#!/bin/bash
# `vivace info`, and `vivace run --until stable`.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_info_says_what_it_is() {
    prints $'Kind         spaceship, c/4 diagonal: moves (1, 1) in a period of 4, heading SE\nApgcode      xq4_153\nKnown as     glider' \
        vivace info 'bo$2bo$3o!'
    prints $'methuselah: settles after 128 generations, with population 24\nLeaves       2 glider (xq4_153), escaping\n             2 block (xs4_33)\n' \
        vivace info herschel
    prints "Known as     r-pentomino" vivace info '2o$b2o$bo!' -g 10
    prints $'gun, period 30\nFound        by Bill Gosper in 1970\nEach period  1 glider (xq4_153), heading SE' vivace info gosper-gun
    prints $'Heat         42.67\n' vivace info pulsar
    prints $'\npulsar\n' vivace info --list
}

test_info_says_who_found_it() {
    prints $'Known as     koks-galaxy\nFound        by Jan Kok in 1971\n' \
        vivace info xp8_4b23021eaz57840c4d2
    prints '"title": "Snark", "category": "reflector", "discoverer": "Mike Playle", "year": 2013' \
        vivace info Snark --json
    prints '"title": null, "category": null, "discoverer": null, "year": null' \
        vivace info glider --rule B36/S23 --json
    prints '{"name": "block", "title": "Block", "category": "still life", "discoverer": null' \
        vivace info --list --json
}

test_info_prints_json() {
    prints '"population": "9", "bbox": ["0", "0", "4", "3"], "kind": "spaceship", "period": 4, "dx": -2, "dy": 0, "speed": "c/2 orthogonal", "heading": "W", "apgcode": "xq4_6frc"' \
        vivace info lwss --json
    contains "$out" '"mod": 2, "heat": 11.0, "volatility": null'
    prints '"emitter": {"kind": "gun", "period": 30, "dx": 0, "dy": 0' vivace info gosper-gun --json
    contains "$out" '"growth": {"cells": 5, "generations": 30}'
    prints '"lifespan": "130"' vivace info diehard --json
    prints '"comments": ' vivace info - --json <<<$'#C caf\351 "\e[31m\no!'
    [[ $out != *$'\e'* ]]
}

test_a_ship_is_one_wherever_it_stands_on_a_torus() {
    for place in {-8..5}; do
        printf '#CXRLE Pos=%d,%d\nx = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!\n' "$place" "$place" |
            prints "spaceship, c/4 diagonal: moves (1, 1) in a period of 4" vivace info -
    done
    prints "it reaches the edge of its grid" vivace info gun --grid box:100x100
}

test_info_knows_other_rules() {
    prints "c/2 orthogonal: moves (2, 2) in a period of 4" vivace info xq4_3oe --rule B2o/S2m34H
    prints '"speed": "c/2 diagonal", "heading": "NE", "apgcode": "xq4_1a"' vivace info xq4_1a --rule B026/S1 --json
    prints '"apgcode": "xq4_153", "common_name": null' vivace info glider --rule B3/S2-i34q --json
    prints "Generation 7 " vivace run 'o!' --rule W90 --grid torus:16x16 --until stable
}

test_streams_that_pass_each_other_keep_to_the_limit_on_work() {
    awk 'BEGIN {
        print "#Life 1.06"
        split("1 0 2 1 0 2 1 2 2 2", glider)
        for (i = 0; i < 20000; i += 10) for (k = 1; k < 10; k += 2) {
            print glider[k] - i, glider[k + 1] - i
            print 1000009 + i - glider[k], 1000000 + i - glider[k + 1]
        }
    }' >streams.lif
    prints '"kind": "unknown"' vivace info streams.lif -g 1 --json
    contains "$out" '"gliders": {"count": 4000, "from": {"NW": 2000, "NE": 0, "SW": 0, "SE": 2000}, "rewindable": true}'
}

test_info_describes_what_it_cannot_run() {
    prints $'Population   6\nKind         unknown, as a pattern that spans' \
        vivace info '2o$2o999999999$999999999b2o!' --engine dense
}

test_until_stable_stops_at_the_very_generation() {
    prints "Generation 1103 of B3/S23: population 116" vivace run r-pentomino --until stable
    equals "$(vivace run pi --until stable --every 100 -q | awk '{printf "%s ", $1}')" "generation 0 100 173 "
    prints '"stable": true' vivace run glider --until stable --json
    prints '"generation": "900"' vivace run acorn --until stable -g 900 --json
    contains "$out" '"stable": false'
    refuses 1 "5 cells every 30 generations" vivace run gosper-gun --until stable
    prints "Generation 1103 " vivace run r-pentomino --until stable -g 1130
    refuses 1 "memory budget" vivace run --soup 512x512 --grid plane --until stable --memory 1M
    refuses 1 "keeps gaining 20 cells every 120 generations" \
        vivace run gosper-gun --grid tube:0x100 --until stable
    # The block lies on the edge of the strip, and the ship flies away from it.
    refuses 1 "not seen to settle" vivace run - --until stable \
        <<<$'#CXRLE Pos=0,-6\nx = 32, y = 8, rule = B3/S23:P0,12\n30b2o$30b2o3$bo2bo$o$o3bo$4o!'
    refuses 2 "'stable'" vivace run glider --until noon
}

run_tests "$@"

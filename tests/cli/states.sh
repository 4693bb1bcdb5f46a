#!/bin/bash
# Running, converting and identifying patterns whose cells have more states.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# rle RULE CELLS: prints a pattern, in whose cells a '/' ends a row.
rle() {
    printf 'x = 0, y = 0, rule = %s\n%s!\n' "$1" "${2//\//$}"
}

# holds FILE RULE CELLS
holds() {
    exits 0 vivace convert "$1"
    contains "$out" "rule = $2"$'\n'"${3//\//$}!"
}

test_a_format_that_would_lose_states_is_refused() {
    rle LifeHistory BA/2DC/3E >marked.rle
    rle /2/3 2A/2B >brain.rle
    local ending
    for ending in cells lif l06 apg png; do
        echo old >"out.$ending"
        exits 1 vivace convert marked.rle -o "out.$ending"
        [[ $err == *"this build cannot"* ]] || contains "$err" "drop them by choosing the rule B3/S23"
        refuses 1 "cannot" vivace run brain.rle -g 1e18 -o "out.$ending"
        equals "$(cat "out.$ending")" old
    done
    equals "$(find . -type f | wc -l)" 7
}

test_no_change_of_rule_loses_states_silently() {
    rle LifeHistory BA/2DC/3EF >marked.rle
    exits 0 vivace convert marked.rle --rule B3/S23 --format plaintext
    equals "$out|$err" $'.O.\n..O\nOOO|'
    exits 0 vivace convert marked.rle --rule HighLife -q
    contains "$err" "marks are dropped"
    vivace convert marked.rle --rule B36/S23Super -o super.rle
    holds super.rle B36/S23Super BA/2DC/3EF
    refuses 1 "not the states of other rules" vivace convert marked.rle --rule /2/9

    rle 345/2/4 ABC >wars.rle
    exits 0 vivace convert wars.rle --rule Life -q
    contains "$out" '3o!'
    contains "$err" "are put in state 1"
    exits 0 vivace info --each wars.rle --rule Life
    contains "$err" "are put in state 1"
    refuses 1 "a cell is in state 3, but /2/3 has only states 0 to 2" vivace convert wars.rle --rule /2/3
    vivace convert wars.rle --rule WireWorld -o wire.mc
    holds wire.mc WireWorld ABC
}

test_marked_patterns_are_identified_by_their_live_cells() {
    local rule
    for rule in LifeHistory LifeSuper; do
        rle "$rule" BA/2DC/3E >glider.rle
        prints '"population": "5"' vivace info glider.rle --json
        contains "$out" '"apgcode": "xq4_153", "common_name": "glider"'
        contains "$out" "\"rule\": \"$rule\""
    done
    prints "6 glider (xq4_153)" vivace info r-pentomino --rule LifeHistory
    prints "Generation 1103 of LifeHistory: population 116" \
        vivace run r-pentomino --rule LifeHistory --until stable -o settled.rle
    vivace run r-pentomino --rule LifeHistory -g 1103 -o stepped.rle -q
    cmp settled.rle stepped.rle
    refuses 1 "never settles" vivace run gosper-gun --rule LifeHistory --until stable
}

test_boundary_cells_count_in_the_analysis() {
    # Without the cell in state 6, this would be a spaceship.
    rle LifeHistory .A/2.A/3A40/40.9F >doomed.rle
    prints '"kind": "methuselah"' vivace info doomed.rle --json
    contains "$out" '"final_population": "0"'
    rle LifeHistory 3A5.F >blinker.rle
    prints '"kind": "oscillator", "period": 2' vivace info blinker.rle --json
    contains "$out" "it has cells in state 6"
}

test_a_period_compares_states() {
    # Every cell of this loop is live in every generation.
    rle WireWorld .BA2C/C4.C/.4C >loop.rle
    prints '"kind": "oscillator", "period": 10,' vivace info loop.rle --json
    contains "$out" '"apgcode": null'
    prints '"kind": "oscillator", "period": 10,' vivace info loop.rle --grid torus:20x20 --json
    rle WireWorld BA30C >wire.rle
    prints "Generation 32 of WireWorld: population 32" vivace run wire.rle --until stable
    rle /2/3 2A/2B >ship.rle
    prints '"kind": "spaceship", "period": 1, "dx": 0, "dy": -1' vivace info ship.rle --json
    prints '"kind": "spaceship", "period": 1, "dx": 0, "dy": -1' \
        vivace info ship.rle --grid torus:20x20 --json
    prints "dies out after 199 generations" vivace info 'o!' --rule /2/200
}

test_ships_that_part_are_not_taken_for_settled() {
    rle /2/3 2A/2B9/2B/2A >ships.rle
    prints '"kind": "unknown"' vivace info ships.rle -g 1000 --json
    prints "not yet known to be stable" vivace run ships.rle --until stable -g 1000
}

test_mcell_files_are_identified_among_others() {
    printf '%s\r\n' '#MCell 4.20' '#GAME Generations' '#RULE /2/3' "#L 2A\$2B" >ship.mcl
    rle Life 3o | cat ship.mcl ship.mcl - >all.txt
    exits 0 vivace info --each all.txt
    equals "$(cut -d , -f 1 <<<"$out")" $'1: spaceship\n5: spaceship\n9: blinker (xp2_7): oscillator'
}

# The cells fill most of the budget, so they are written in parts.
test_states_are_written_within_a_small_budget() {
    local rule ending
    for rule in LifeHistory 345/2/4; do
        local soup=(--soup 2048x2048 --rule "$rule" -g 5 --engine dense --threads 1 -q)
        vivace run "${soup[@]}" -o whole.rle
        for ending in rle mc; do
            vivace run "${soup[@]}" --memory 4M -o "parts.$ending"
            vivace convert "parts.$ending" | cmp - whole.rle
        done
    done
}

test_a_few_cells_are_written_from_any_grid() {
    local rule grid engine
    for rule in WireWorld LifeSuper; do
        for grid in T0,9 P0,9 T2000000000,2000000000; do
            rle "$rule:$grid" "$([ "$rule" = WireWorld ] && echo 3C || echo 3H)" >in.rle
            for engine in auto dense sparse; do
                prints "x = 3, y = 1" vivace run in.rle -g 2 --engine "$engine" --memory 1G -o -
            done
        done
    done
}

run_tests "$@"

#!/bin/bash
# A census's symmetries, rules, roots and inputs, its finds and records, and the size of its store.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

DIEHARD="6bo\$2o\$bo3b3o!"
ACORN="bo\$3bo\$2o2b3o!"
PENTADECATHLON="2bo4bo\$2ob4ob2o\$2bo4bo!"

# first_find_opens OPTION...: the table's command shows the object of its first row.
first_find_opens() {
    local row command
    works vivace search soups --soups 20 "$@"
    read -ra row < <(grep '^  1 ' <<<"$out")
    read -ra command < <(sed -n "s/^To see a sample: vivace\(.*\)SEED/\1${row[-2]}/p" <<<"$out")
    prints "${row[-1]}" vivace info "${command[@]}"
}

test_a_sample_opens_in_one_command() {
    first_find_opens
    first_find_opens --symmetry D4_x1
    first_find_opens --symmetry 4x64
    first_find_opens --symmetry 8x32 --root k_abc
    first_find_opens --symmetry C2_2 --root k_abc --rule B3/S2-i34q
}

# These counts are apgsearch 5.2's.
test_a_root_gives_catagolues_counts() {
    works vivace search soups --root k_c --symmetry D8_1 --soups 100 --json
    equals "$(jq -c '[.seed, .root, .symmetry, (.objects | length, add), .objects.xs4_33]' <<<"$out")" \
        '[null,"k_c","D8_1",21,1649,412]'
}

test_finds_come_first_and_are_announced() {
    printf '%s\n' "$ACORN" "2o\$2o!" "$PENTADECATHLON" >soups.rle
    works vivace search soups soups.rle --top 1
    contains "$(grep '^  1 ' <<<"$out")" "pentadecathlon"
    contains "$(grep '^  2 ' <<<"$out")" "glider"
    contains "$err" "found xp15_4r4z4r4 (pentadecathlon), in this soup: vivace '$PENTADECATHLON'"
    works vivace search soups soups.rle --quiet
    equals "$err" ""
}

test_guns_and_spacefillers_have_catagolues_names() {
    prints '"objects": {"yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03": 1}' vivace search soups gosper-gun --json
    prints '"objects": {"zz_QUADRATIC": 1}' vivace search soups max --json
}

test_records_are_exact() {
    printf '%s\n' "b2o\$2o\$bo!" "$DIEHARD" "$ACORN" "2o!" >soups.rle
    works vivace search soups --symmetry stdin --json <soups.rle
    equals "$(jq -c '.records | [.methuselahs, .diehards, .largest] | map(map(.lifespan // .population))' \
        <<<"$out")" '[[5206,1103],[130,1],[633,116]]'
    equals "$(jq -r '.records.diehards[0].soup' <<<"$out")" "$DIEHARD"
}

test_an_empty_soup_is_counted() {
    printf '%s\n' "x = 0, y = 0" "!" "3o!" >soups.rle
    prints '"soups": 2, "seed": null, "objects": {"xp2_7": 1}' vivace search soups soups.rle --db s.db --json
    contains "$out" '"diehards": [{"soup": "xs0_0", "lifespan": 0}]'
    works vivace search report s.db -o page.html
    works vivace search report s.db -o stamps.rle
}

test_soups_that_are_read_are_kept_in_the_store() {
    yes "x = 3, y = 2, rule = B36/S23
3o\$o!" | head -n 8200 >soups.rle
    vivace search soups soups.rle --json -q >want
    contains "$(cat want)" '"soups": 4100, '
    contains "$(cat want)" '"rule": "B36/S23", "symmetry": "stdin"'
    works vivace search soups - --shard 2/2 --db s.db <soups.rle
    gives want vivace search resume s.db --json
    prints '"soups": 7, ' vivace search soups - --soups 7 --json < <(yes 3o! || :)
    refuses 1 "within --memory" vivace search soups - --memory 8M < <(yes 3o! || :)
    sed -i '4s/3o/2o/' soups.rle
    refuses 1 "as pattern 2 " vivace search soups soups.rle --db s.db
}

test_bad_soups_and_options_are_refused() {
    local life="x = 3, y = 1, rule = B3/S23"$'\n3o!\n'
    refuses 1 "standard input" vivace search soups - </dev/null
    refuses 1 "input:3: this soup has another rule" vivace search soups - <<<"$life${life/B3/B36}"
    refuses 1 "bounded grid" vivace search soups - <<<"${life/S23/S23:T8,8}"
    refuses 1 "at most 4096" vivace search soups - <<<"o5000bo!"
    refuses 2 "take no --seed" vivace search soups - --seed 2
    refuses 2 "give only one" "${CENSUS[@]}" --root k_
    refuses 2 "--root takes" vivace search soups --root "a b"
    refuses 2 "D8_4" "${ENDLESS_CENSUS[@]}" --symmetry D8
    refuses 2 "only B3/S23" "${ENDLESS_CENSUS[@]}" --rule HighLife --reagents-out ash.tsv
    refuses 1 "more than two states" "${ENDLESS_CENSUS[@]}" --rule /2/3
    refuses 1 "soups explode under B2/S" "${ENDLESS_CENSUS[@]}" --rule B2/S --db c.db
    equals "$(ls)" ""
}

test_a_store_holds_one_rule_symmetry_and_root() {
    local census=(vivace search soups --soups 5 --db c.db)
    works "${census[@]}" --symmetry D8_1 --rule B3/S23
    works "${census[@]}" --symmetry D8_1
    refuses 1 'it has symmetry "D8_1"' "${census[@]}"
    refuses 1 'it lacks root "k_"' "${census[@]}" --symmetry D8_1 --root k_
    refuses 1 'it lacks rule "B3/S2"' "${census[@]}" --symmetry D8_1 --rule B3/S2
}

# Sets $census to one of six units, whose soups are quick to run. Every seventh leaves a block.
use_six_units() {
    seq 21000 | awk '{ print $1 % 7 == 0 ? "2o$o!" : $1 % 5 + 1 "o!" }' >soups.rle
    census=(vivace search soups soups.rle --json -q)
}

# merges 'UNIT...' 'UNIT...': stores of these units, from 1, together have all six.
merges() {
    local unit
    rm -f first.db second.db
    for unit in $1; do works vivace search merge "$unit.db" -o first.db; done
    for unit in $2; do works vivace search merge "$unit.db" -o second.db; done
    works vivace search merge second.db -o first.db
    gives want vivace search report first.db --json
}

test_stores_that_overlap_in_any_way_are_merged() {
    use_six_units
    "${census[@]}" >want
    for unit in 1 2 3 4 5 6; do
        works "${census[@]}" --shard $unit/6 --db $unit.db
    done
    merges "1 2 3 4" "4 5 6"
    merges "2 3 4 5 6" "1 2 3 4"
    merges "1 2 3 4" "2 3 4 5 6"
    merges "2 3" "1 2 3 4 5 6"
}

test_a_store_has_no_more_rows_for_more_soups() {
    use_six_units
    works "${census[@]}" --shard 1/6 --db s.db
    sql s.db 'SELECT kind, count(*) FROM ash GROUP BY 1' >before
    works "${census[@]}" --db s.db
    gives before sql s.db 'SELECT kind, count(*) FROM ash GROUP BY 1'
}

run_tests "$@"

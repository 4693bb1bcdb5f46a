#!/bin/bash
# vivace search catalysts: its options, its reports and its store.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

# These find BFx59H and the queen bee shuttle.
CONDUIT=(vivace search catalysts "o\$2o\$b2o\$2o!" --catalysts "block:transparent,snake" --contact 1 --gens 70)
SHUTTLE=(vivace search catalysts "4bo\$2bobo\$bobo\$o2bo\$bobo\$2bobo\$4bo!" --catalysts block --gens 45)
ONE=("${CATALYSTS[@]}" --count 1 --all)

# ask QUERY: runs SQL on the table `lines`, which has the JSON that the last command printed.
ask() {
    sql :memory: "CREATE TABLE lines AS SELECT key AS number, value AS it FROM json_each('[' ||
        replace(rtrim(readfile('$scratch/out'), char(10)), char(10), ',') || ']')" "$1"
}

count() {
    ask "SELECT count(*) FROM lines WHERE ${1:-true}"
}

some() {
    [ "$(count "$1")" -gt 0 ] || fail "no line has $1"
}

every() {
    some "$1"
    equals "$(count "($1) IS NOT true")" 0
}

test_a_conduit_is_named_and_its_rle_works() {
    prints BFx59H "${CONDUIT[@]}" --find herschel --db c.db -o page.html
    contains "$out" "transparent block at (4, 0) + snake"
    grep -q BFx59H page.html
    works vivace search report c.db -o stamps.rle
    grep -q "Name: BFx59H" stamps.rle
    works vivace search report c.db --json
    local row
    row=$(ask "SELECT min(number) + 1 FROM lines WHERE it->>'name' = 'BFx59H'")
    some "it->>'name' = 'BFx59H' AND it->>'recovered' = 54 AND it->>'\$.outputs[0].name' = 'herschel'
        AND it->>'\$.placed[0].absence' = 53 AND it->>'\$.placed[1].contact' = 33"
    prints "b2o\$2bo\$bo\$b2o6\$o3b2o\$2o2b2o\$b2o\$2o!" vivace search report c.db --solution "$row"
    # The Herschel comes out on its marks, and brings them to life.
    vivace search report c.db --solution "$row" --marks all >marked.rle
    contains "$(cat marked.rle)" "A3.2C15.D\$2A2.2C15.D.D\$.2A18.3D\$2A21.D!"
    exits 0 vivace run marked.rle -g 59 -q -o -
    lacks "$(grep -v '^#' <<<"$out")" D
}

test_all_lists_each_solution_once() {
    works "${CATALYSTS[@]}" --all --json --db s.db
    local total best
    total=$(sql s.db 'SELECT sum(recurrences) FROM units')
    best=$(count "it->>'best'")
    equals "$(count)" "$total"
    equals "$(ask "SELECT count(*) FROM (SELECT DISTINCT it->>'catalysts', it->>'x', it->>'y'
                   FROM lines)")" "$total"
    equals "$(ask "SELECT count(DISTINCT it->>'outcome') FROM lines")" "$best"
    equals "$(ask "SELECT sum(it->>'solutions') FROM lines WHERE it->>'best'")" "$total"
    [ "$best" -lt "$total" ]
    cp "$scratch/out" want
    gives want vivace search report s.db --all --json --memory 8M --threads 1

    works vivace search report s.db --json
    every "it->>'best' AND it NOT LIKE '%\"eats_glider\":true%'"
    equals "$(ask "SELECT count(*) FROM lines a, lines b
                   WHERE b.number = a.number + 1 AND b.it->>'score' > a.it->>'score'")" 0
}

test_the_table_has_the_best_of_all_outcomes() {
    works vivace search catalysts herschel --catalysts eater1,block --gens 70 --json --db h.db
    local top want
    for top in 3 40 150; do
        want=$(ask "SELECT it->>'score' FROM lines WHERE number < $top ORDER BY number")
        vivace search report h.db --top $top >table
        equals "$(sed -nE 's/^ *[0-9]+ .*(conduit|emitter|eater|other) +([0-9]+) .*/\2/p' table)" "$want"
    done
    lacks "$(cat table)" "block flip"
    vivace search report h.db >want
    gives want vivace search report h.db -o page.html
    gives want vivace search report h.db -o stamps.rle
}

test_a_report_fits_the_least_memory() {
    works "${CATALYSTS[@]}" --stable 3 --all --top 3 --db s.db
    cp "$scratch/out" want
    gives want vivace search report s.db --all --top 3 --memory 8M
}

test_a_sweep_describes_each_centre_as_it_would_alone() {
    local pi=(vivace search catalysts pi --catalysts block --symmetry C2 --count 1 --gens 20 --stable 4 --json)
    works "${pi[@]}" --centre 0.5,-2 --area -30,-30,60,60
    some "it->>'clean'"
    cp "$scratch/out" want
    works "${pi[@]}" --sweep 3 --area -30,-30,60,60
    grep -F '"centre": [0.5, -2]' "$scratch/out" | diff want -
}

test_the_report_says_what_was_not_tried() {
    prints "Complete" "${ONE[@]}"
    lacks "$out" "Not tried"
    works "${CATALYSTS[@]}" --count 1 --rescues late --window 9 --rest 30 --stationary 20:4 --fit 9x9 \
        --area -20,-20,40,40 --clear 30,30,1,1
    for words in "--rescues all" "with --all" "--window 0" "--rest 0" "--stationary 0" "--fit none" \
        "--area none" "--clear none"; do
        contains "$out" "$words"
    done
    prints "no mark" vivace search catalysts herschel --count 1 --transparent 1 --gens 30
    contains "$out" "block:transparent, eater1, "
    works "${CATALYSTS[@]}" --count 1 --json
    contains "$err" "only eat an escaping glider"
}

test_a_spaceship_meets_each_catalyst_once() {
    local glider=(vivace search catalysts glider --catalysts eater1 --count 1 --gens 60 --all --json)
    works "${glider[@]}"
    contains "$err" "first contacts outside generations 15 to 16"
    local once
    once=$(count)
    [ "$once" -gt 0 ]
    works "${glider[@]}" --contact 15-22
    equals "$(count)" $((4 * once))
}

test_places_count_from_the_active_pattern() {
    printf '#CXRLE Pos=100,-70\nx = 3, y = 4\n%s\n' "o\$obo\$3o\$2bo!" >far.rle
    works "${ONE[@]}" --json --area 5,0,20,20
    every "it->>'x' >= 5 AND it->>'y' >= 0"
    cp "$scratch/out" want
    gives want vivace search catalysts far.rle "${ONE[@]:4}" --json --area 5,0,20,20
    gives want "${ONE[@]}" --json --area 5,0,20,10 --area 5,10,20,10
}

test_a_catalyst_takes_settings() {
    works "${ONE[@]}" --json --catalysts eater1:recovery=2:orientations=id+rot90
    every "it->>'\$.placed[0].absence' <= 2 AND it->>'\$.placed[0].orientation' IN ('id', 'rot90')"
    works "${ONE[@]}" --json --catalysts block:recovery=30:fixed=none
    some "it->>'\$.placed[0].absence' > 5"
    gives /dev/null "${ONE[@]}" --json --catalysts "block:recovery=30:fixed=\$b2o\$b2o!"
    works "${CATALYSTS[@]}" --json --catalysts block:needed,eater1 --least 2
    every "it->'placed' LIKE '%block%' AND json_array_length(it, '\$.placed') = 2"
}

test_filters_and_given_catalysts() {
    works "${CONDUIT[@]}" --all --json --at "o\$obo\$3o\$2bo!@21,0:59"
    every "it->>'seen' = 59"
    some "it->>'name' = 'BFx59H'"
    works "${CONDUIT[@]}" --all --json --catalysts snake --count 1 --contact 60 --given block@4,0 \
        --find herschel
    some "it->>'name' = 'BFx59H' AND it->>'x' = 1 AND it->>'y' = -9"
    works "${SHUTTLE[@]}" --json --find self --junk 0
    every "it->>'seen' > 0"
    some "it->>'period' = 30"
}

test_a_symmetric_search_finds_an_oscillator() {
    works "${SHUTTLE[@]}" --json --find self --symmetry 'D2-' --count 2 --sweep 4 --catalysts block,eater1
    every "it->'centre' IS NOT 'null'"
    local hassler=(vivace search catalysts "9bo\$7b2obo\$6bobo\$6bo3\$4bo\$2bobo\$ob2o\$bo!"
        --catalysts eater1 --symmetry C2 --contact 28-28 --gens 90 --find self --json)
    works "${hassler[@]}"
    some "it->>'period' = 84 AND it->'centre' = '[5,4.5]' AND it->>'x' = -12 AND it->>'y' = -5"
    cp "$scratch/out" want
    gives want "${hassler[@]}" --centre 5,4.5
}

test_a_file_runs_and_options_replace_its_own() {
    printf '%s\n' "max-gen 60" "last-gen 50" "num-catalyst 1" "stable-interval 10" \
        "search-area -20 -20 50 50" "pat o\$obo\$3o\$2bo! 7 -3" "cat 2o\$2o! 5 0 0 ." \
        "output kept.rle" >job.in
    echo mine >kept.rle
    works vivace search catalysts job.in --json --all
    every "it->>'catalysts' = '2o\$2o!' AND it->>'active_x' = 0 AND it->>'active_y' = 0"
    contains "$err" output
    equals "$(cat kept.rle)" mine
    works vivace search catalysts job.in --json --all --catalysts eater1
    every "it->>'\$.placed[0].name' = 'eater1'"
}

test_a_name_stays_text() {
    printf '#N a "b\\ %%s\nx = 2, y = 2\n%s\n' "2o\$2o!" >odd.rle
    works "${ONE[@]}" --json --catalysts odd.rle:recovery=5
    every "it->>'\$.placed[0].name' = 'a \"b\\ %s'"
    refuses 1 "is an input" "${ONE[@]}" --catalysts block,odd.rle:recovery=5 -o odd.rle
}

test_bad_input_is_refused() {
    local herschel=(vivace search catalysts herschel)
    refuses 1 "still life" "${herschel[@]}" --catalysts blinker
    refuses 1 "empty" vivace search catalysts "x = 0, y = 0"$'\n!'
    refuses 1 "large" vivace search catalysts "3o2000bo!"
    refuses 1 "B36/S23" vivace search catalysts "x = 3, y = 1, rule = B36/S23"$'\n3o!'
    refuses 1 ":recovery=N" "${herschel[@]}" --catalysts block:recover=3
    refuses 1 "rot90" "${herschel[@]}" --catalysts block:orientations=rot45
    refuses 2 "C2" "${herschel[@]}" --symmetry C22
    refuses 2 "--symmetry" "${herschel[@]}" --sweep 3
    refuses 2 "halves" "${herschel[@]}" --symmetry C2 --centre 1.2,3
    refuses 2 "20-60" "${herschel[@]}" --contact 60-20
    refuses 2 "X,Y,W,H" "${herschel[@]}" --area 1,2,3
    refuses 2 "needs a place" "${herschel[@]}" --given block
    refuses 2 "PATTERN@X,Y:GEN" "${herschel[@]}" --at block@1,2
    refuses 2 "30x20" "${herschel[@]}" --fit 30
}

test_options_that_leave_no_solution_are_refused() {
    local herschel=(vivace search catalysts herschel --catalysts block --count 1 --gens 30)
    refuses 1 "touches the active pattern" "${herschel[@]}" --given eater1@0,0
    refuses 1 "touches the active pattern at (3, 4)" "${herschel[@]}" --given block@3,4
    works "${herschel[@]}" --given block@4,5
    refuses 1 "--given takes still lifes" "${herschel[@]}" --given blinker@10,0
    refuses 1 "stable together" "${herschel[@]}" --given block@10,0 --given block@12,0
    refuses 1 "--given is too large" "${herschel[@]}" --given block@5000,0
    refuses 1 "--clear covers a cell of the active" "${herschel[@]}" --clear 0,0,3,3
    refuses 1 "--clear covers a cell of --given" "${herschel[@]}" --clear 9,0,2,2 --given block@10,0
    refuses 2 "--contact from 21 with --stable 10 needs --gens 31" "${herschel[@]}" --contact 21-300
    works "${herschel[@]}" --contact 20-300
    refuses 2 "--gens 5 must be more than --stable 10" "${herschel[@]}" --gens 5
    refuses 2 "--least 2 is more than --count 1" "${herschel[@]}" --least 2
}

test_a_damaged_or_other_store_is_refused() {
    works "${ONE[@]}" --db s.db
    refuses 1 "it has stable 10, not 11" "${ONE[@]}" --db s.db --stable 11
    refuses 1 "made with --all" "${CATALYSTS[@]}" --count 1 --db s.db
    refuses 1 "another --rescues" "${ONE[@]}" --db s.db --rescues late
    refuses 1 "another --symmetry" "${ONE[@]}" --db s.db --symmetry C2 --centre 20,20
    works "${CATALYSTS[@]}" --count 1 --db best.db
    refuses 1 "made without --all" "${ONE[@]}" --db best.db
    refuses 2 "another kind" vivace search report s.db --track 1
    local change
    for change in "UPDATE solutions SET packed = CAST(x'00' || substr(packed, 2) AS BLOB)" \
        "DELETE FROM solutions WHERE unit = (SELECT min(unit) FROM solutions)" \
        "UPDATE search SET description = json_set(description, '\$.parameters.catalysts[0].new', 1)"; do
        cp s.db changed.db
        sql changed.db "$change"
        refuses 1 "is damaged" vivace search report changed.db
    done
}

run_tests "$@"

#!/bin/bash
# What the searches print and write, and what they refuse.
# shellcheck disable=SC2016 # The dollars are part of RLE.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

BLOCK_HUNT=("${HERSCHEL[@]}" --reagents block)

test_json_has_the_known_crawlers() {
    local line='{"active": "o$obo$3o$2bo!", "reagent": "2o$2o!", "x": 24, "y": -6, "period": 240, '
    line+='"dx": 31, "dy": 0, "transform": "id", "speed": "31c/240 orthogonal", "reagents": "block", '
    line+='"phase": 0, "contact": 103, "cycles": 8, '
    line+='"debris": {"block": 2, "glider_NW": 1, "glider_SW": 1}, '
    prints "$line" "${BLOCK_HUNT[@]}" --json
    prints "  1  17c/45 orthogonal" \
        vivace search crawlers pi --reagents blinker --contact 45 --gens 45 --speed 17c/45
    contains "$out" "64+"
    contains "$out" "  gives back  1 blinker  "
}

# Without tracks each recurrence is a find. These fill several of the pages that JSON is printed in.
test_json_has_a_line_for_each_find_of_the_library() {
    vivace search crawlers pi --reagents block,blinker --contact 60 --no-tracks --torus --json --db h.db -q >all
    local recurrences
    recurrences=$(sql h.db 'SELECT sum(recurrences) FROM units')
    [ "$recurrences" -gt 2000 ]
    equals "$(wc -l <all) $(sort -u all | wc -l)" "$recurrences $recurrences"
}

test_a_track_runs_as_printed() {
    "${BLOCK_HUNT[@]}" --db h.db -q | sed '1,/^The track/d' | sed 1d >one.rle
    gives one.rle vivace search report h.db --track 1
    vivace search report h.db --speed 31c/240 --track 1 --copies 3 >track.rle
    prints '"population": "19"' vivace info track.rle -g 0 --json
    vivace run track.rle -g 720 -q -o - --format life106 >end
    for cell in '93 0' '93 1' '95 1' '93 2' '94 2' '95 2' '95 3'; do
        grep -qx "$cell" end
    done
    refuses 1 "no row 99" vivace search report h.db --speed 31c/240 --track 99
    refuses 1 "no find has the speed 'warp'" vivace search report h.db --speed warp
    refuses 2 "this is a crawler hunt" vivace search report h.db --reagents-out ash.tsv
}

test_reports_mark_reagents_and_outputs() {
    works "${BLOCK_HUNT[@]}" --db h.db --speed 31c/240 -o stamps.rle
    grep -q 'rule = LifeHistory' stamps.rle
    works vivace search report h.db --speed 31c/240 --marks none -o plain.rle
    equals "$(vivace convert stamps.rle --rule Life)" "$(cat plain.rle)"
    prints "24.2C\$24.2C5\$A30.D\$A.A28.D.D\$3A28.3D\$2.A30.D!" \
        vivace search report h.db --speed 31c/240 --track 1 --copies 1 --marks all
    refuses 2 "files, all or none" vivace search report h.db --marks some
}

test_a_search_takes_the_live_cells_of_marked_patterns() {
    printf '#r LifeHistory\n5B$BE$BEBE$B3E$3BE!' >herschel.rle
    printf '#r LifeSuper\n2CD$2C!' >block.rle
    local options=(--contact 40 --phases 1 --json)
    vivace search crawlers herschel --reagents block "${options[@]}" >want
    [ -s want ]
    gives want vivace search crawlers herschel.rle --reagents block.rle "${options[@]}"
    vivace search catalysts herschel --catalysts block --count 1 --json >want
    [ -s want ]
    gives want vivace search catalysts herschel.rle --catalysts block.rle --count 1 --json
    printf '#r LifeHistory\nA5.F$A.A$3A$2.A!' >walled.rle
    printf '#r /2/3\n2A$2B!' >brain.rle
    local search
    for search in crawlers catalysts; do
        refuses 1 "state 6" vivace search "$search" walled.rle
        refuses 1 "has the rule /2/3" vivace search "$search" brain.rle
    done
}

best_31c_is_the_true_one() {
    contains "$(vivace search report h.db --top 1000 | grep ' 31c/240 orthogonal  ')" "block at (24, -6)"
}

# This makes 31c/240 the second of its velocity, after a copy of it that does not crawl.
test_a_find_that_breaks_yields_and_is_shown_so() {
    works "${BLOCK_HUNT[@]}" --db h.db --json
    sql h.db "INSERT INTO finds SELECT speed, active, reagent, 400, y, period, dx, dy, transform,
                  part, part_x, part_y, phase, contact, reagents, known, cycles,
                  '{\"unsettled\": 1}', 1000000, 'chaotic', 0, 0, 0, 0, NULL, '[]'
                  FROM finds WHERE $CENTIPEDE;
              UPDATE velocities SET finds = finds + 1, best = 1000000
                  WHERE speed = '31c/240 orthogonal'"
    best_31c_is_the_true_one
    vivace search report h.db --speed 31c/240 >table
    contains "$(grep 'at (400,' table | grep -v '^ *1 ')" "breaks after 0"
    # It also yields if it broke within the hunt's own eight cycles.
    sql h.db "UPDATE finds SET cycles = 7 WHERE x = 400"
    best_31c_is_the_true_one
}

test_stamps_are_one_pattern_with_an_index() {
    works "${HUNT[@]}" -o finds.rle --top 5
    prints "Crawlers of herschel" vivace info finds.rle -g 0
    contains "$out" "Row: 5; Speed: "
    lacks "$out" "Row: 6;"
    works "${CENSUS[@]}" --db c.db -o ash.mc --top 1
    prints "Name: glider" vivace info ash.mc -g 0
    works vivace search report c.db -o ash.mc --top 1 --filter 'still life'
    prints "still life" vivace info ash.mc -g 1 # so its labels are still
    contains "$(grep ^Kind <<<"$out")" "still life"
}

test_a_census_lists_its_objects_with_samples() {
    prints "{\"soups\": $SOUPS, \"seed\": \"3\", \"objects\": {\"xs4_33\": " "${CENSUS[@]}" --db c.db --json
    local rarest
    read -ra rarest < <(vivace search report c.db --top 4 | grep -A 2 '^The rarest' | tail -n 1)
    prints "${rarest[-1]}" vivace info --soup 16x16 --grid plane --seed "${rarest[-2]}" -g 1e5
    works vivace search report c.db --reagents-out ash.rle
    prints " reagents; --count 1" "${HERSCHEL[@]}" --reagents ash.rle --contact 2
    refuses 1 "not written over" vivace search report c.db --reagents-out c.db
    refuses 2 "this is a census" vivace search report c.db --track 1
}

test_only_results_go_to_standard_output() {
    works "${HUNT[@]}" --json
    equals "$(sed '/^{"active"/d' <<<"$out")" ""
    contains "$err" " placements of 7 reagent variants, in "
    contains "$err" "handed back"
    works "${HUNT[@]}" --quiet
    equals "$err$(ls -A)" ""
}

test_wrong_usage_is_refused_before_any_work() {
    refuses 2 "crawlers, catalysts, soups, resume, report or merge" vivace search
    refuses 2 "give an active pattern" vivace search crawlers
    refuses 1 still vivace search crawlers block
    refuses 1 r-pentomino vivace search crawlers herschel --reagents r-pentomino
    refuses 1 B3/S23 "${HUNT[@]}" --rule B36/S23
    refuses 1 "on the plane" "${CENSUS[@]}" --grid torus:64x64
    refuses 2 "1 or 8" "${HUNT[@]}" --orientations 4
    refuses 2 --copies "${HUNT[@]}" --copies 1025
    refuses 2 "auto, cpu or cuda" "${HUNT[@]}" --engine hash
    refuses 2 "I from 1 to N" "${HUNT[@]}" --shard 0/3
    refuses 2 "I from 1 to N" "${HUNT[@]}" --shard 4/3
    refuses 2 ".html, .rle or .mc" "${ENDLESS_CENSUS[@]}" -o census.json
    refuses 1 nowhere/report.html "${ENDLESS_CENSUS[@]}" -o nowhere/report.html
    refuses 1 "nowhere/c.db: No such file" "${ENDLESS_CENSUS[@]}" --db nowhere/c.db
    refuses 2 --soups vivace search soups --soups 5e13 --db c.db
    refuses 1 "only soups under B3/S23" "${ENDLESS_CENSUS[@]}" --rule HighLife --engine cuda --db c.db
    refuses 1 "missing.db: No such file" vivace search report missing.db
    equals "$(ls)" ""
}

test_ranks_without_mpi_support_do_not_run() {
    cp "$(command -v vivace)" alone
    refuses 1 "no support for their MPI" env PMI_SIZE=2 ./alone search soups
    refuses 1 vivace-openmpi env OMPI_COMM_WORLD_SIZE=2 ./alone search soups
    refuses 1 vivace-mpich env PMI_PORT=none PMI_ID=0 ./alone search soups
    refuses 1 vivace-openmpi env PMIX_RANK=1 ./alone search soups
    prints '"soups": 10,' env PMI_SIZE=1 ./alone search soups --soups 10 --json
    works ldd alone
    lacks "${out,,}" mpi
}

run_as_one_of_srun_tasks() {
    prints '"soups": 9,' env SLURM_STEP_NUM_TASKS="$1" vivace search soups --soups 9 --json "${@:2}"
}

test_tasks_of_a_plain_srun_are_told_that_they_are_alone() {
    run_as_one_of_srun_tasks 4
    contains "$err" "srun started 4 tasks without MPI"
    run_as_one_of_srun_tasks 4 --shard 1/2
    contains "$err" "without MPI"
    run_as_one_of_srun_tasks 4 --shard 1/4
    lacks "$err" srun
    run_as_one_of_srun_tasks 1
    lacks "$err" srun
}

test_a_small_budget_gives_the_same_results_or_a_refusal() {
    "${HUNT[@]}" --json -q >want
    gives want "${HUNT[@]}" --json --threads 8 --memory 8M
    contains "$err" " on 1 thread "
    gives want "${HUNT[@]}" --json --memory 100K
    contains "$err" "--memory is raised to 8 MiB"
    refuses 2 "--memory takes" vivace search merge a.db -o b.db --memory lots
    if [ -z "${SANITIZED-}" ]; then # A sanitizer's allocator keeps no count.
        unpack pairs-unfinished.db s.db
        refuses 1 "does not fit the memory budget of 8 MiB" \
            vivace search report s.db --memory 8M --copies 1024 -o page.html
        [ ! -e page.html ]
    fi
}

test_no_input_is_written_over() {
    vivace convert herschel -o h.rle
    vivace convert block -o b.rle
    cat h.rle b.rle >before
    refuses 1 "is an input" vivace search crawlers h.rle -o ./h.rle
    refuses 1 "is an input" vivace search crawlers pi --reagents b.rle -o b.rle
    refuses 1 "is an input" vivace search crawlers pi --reagents tub,./b.rle -o b.rle
    refuses 1 "is the store" "${ENDLESS_CENSUS[@]}" --db c.html -o c.html
    refuses 2 "both name" "${ENDLESS_CENSUS[@]}" -o c.rle --reagents-out c.rle
    gives before cat h.rle b.rle
    [ ! -e c.html ]
}

to_a_full_disk() {
    "$@" >/dev/full
}

# The first output fails when it is flushed, and the second is long enough to fail before that.
test_a_failed_write_names_its_cause() {
    unpack pairs-unfinished.db s.db
    describe s.db units 239 # It is then complete, so the report has nothing else to say.
    refuses 1 "No space left" to_a_full_disk vivace search report s.db --top 1
    refuses 1 "No space left" to_a_full_disk vivace search report s.db --json
}

test_of_equal_finds_the_unturned_one_is_shown() {
    prints Caterpillar \
        vivace search crawlers pi --reagents blinker --orientations 8 --contact 40 --gens 50 --top 1 \
        --speed 17c/45
}

test_a_label_goes_by_cells_and_not_by_names() {
    printf 'name,rle\nmy square,2o$2o!\n' >r.csv
    prints '"known": "31c/240 crawler' "${BLOCK_HUNT[@]}" --reagents r.csv --speed 31c/240 --json
}

run_tests "$@"

#!/bin/bash
# Files that version b273170 wrote must open for good. They lie in released/, and are never made
# again. Each expected value is what that version printed, and checksums are from cksum.
# Debris and scores now come from the true wake, so checksums leave them out, and what came with it.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

# A census from that version has no records.
released_part() {
    sed -E 's/, "debris": \{[^}]*\}, "score": -?[0-9]+//; s/, "wake": .*"ships": \[[^]]*\]//
            s/, "rule": .*, "records": .*/}/' <<<"$out"
}

# has_json CHECKSUM COMMAND...
has_json() {
    works "${@:2}" --json
    equals "$(released_part | cksum)" "$1"
}

# opens STORE TOTALS STATE CHECKSUM CHECKSUM_WHEN_WHOLE COMMAND...: the store is reported and left
# unchanged, and then its command finishes it, with the results of a new search.
opens() {
    unpack "$1" s.db
    cp s.db before
    prints "$2" vivace search report s.db --top 1
    contains "$out" "$3"
    table=$(tr -s ' ' <<<"$out")
    has_json "$4" vivace search report s.db
    cmp s.db before
    has_json "$5" "${@:6}" --db s.db
    contains "$err" "done already"
    local resumed=${out%%\"records\"*}
    works "${@:6}" --json
    equals "${out%%\"records\"*}" "$resumed"
}

HUNT_CHECKSUM="1848969144 10296"
CENSUS_CHECKSUM="233584390 15844"

test_hunts_are_reported_and_resumed() {
    opens hunt.db "3,761 placements, 97 recurrences, 46 finds at 44 velocities." \
        "Complete: 8 of 8 units." "$HUNT_CHECKSUM" "$HUNT_CHECKSUM" "${RELEASED_HUNT[@]}"
    prints "  block at (24, -6)  gives back  2 block, 1 glider_NW, 1 glider_SW  NW 31, SW -1  " \
        vivace search report before --speed 31c/240
    contains "$out" "  31c/240 crawler (Centipede)"
    opens hunt-shard.db "1,201 placements, 26 recurrences, 12 finds at 12 velocities." \
        "Missing: units 0, 2-3, 5-6, in shards 1, 3 of 3." "79571521 2692" "$HUNT_CHECKSUM" \
        "${RELEASED_HUNT[@]}"
    opens turned-unfinished.db "1,024 placements, 2,752 recurrences, 54 finds at 16 velocities." \
        "Incomplete: 4 of 8 units (50.0%). Missing: units 4-7." "2755318827 11990" "2509657992 16490" \
        vivace search crawlers pi --reagents blinker,block --orientations 8 --contact 40 --gens 80 \
        --min-cycles 2
    opens pairs-unfinished.db "112,879 placements, 249 recurrences, 206 finds at 159 velocities." \
        "Incomplete: 239 of 372 units (64.2%). Missing: units 239-371." "3620925653 59973" \
        "2885326491 83079" "${RELEASED_PAIRS[@]}"
}

# A version whose estimate differs may have cut the same hunt into other units.
test_a_hunt_goes_on_in_its_stores_own_units() {
    works "${RELEASED_HUNT[@]}" --shard 9/9 --db halved.db
    sqlite3 halved.db "UPDATE search SET description = json_set(description, '\$.units', 15)"
    works "${RELEASED_HUNT[@]}" --shard 1/2 --db halved.db
    contains "$err" "in 15 units"
    has_json "$HUNT_CHECKSUM" vivace search resume halved.db
}

test_censuses_are_reported_and_resumed() {
    opens census.db "88,798 objects of 34 kinds; 0 soups did not settle." "Complete: 2 of 2 units." \
        "$CENSUS_CHECKSUM" "$CENSUS_CHECKSUM" "${RELEASED_CENSUS[@]}"
    contains "$table" $' 27,415 30.8734% still life block 12240320382900509984 xs4_33\n'
    opens census-shard.db "85,812 objects of 34 kinds; 0 soups did not settle." \
        "Missing: unit 1, in shard 2 of 2." "2041117688 15442" "$CENSUS_CHECKSUM" "${RELEASED_CENSUS[@]}"
}

test_a_census_is_upgraded_by_counting_its_growing_soups() {
    local census=(vivace search soups --seed 12104 --soups 4100) engine=yl144_1_16_
    unpack census-growing.db s.db
    prints '"unsettled": ["17559155673884773207"]' vivace search report s.db --json
    lacks "$out" $engine
    works "${census[@]}" --json
    contains "$out" $engine
    local whole=${out%%\"records\"*}
    works "${census[@]}" --shard 2/2 --db new.db
    works vivace search merge s.db -o new.db
    equals "$(sql s.db 'PRAGMA user_version')" 1
    prints "$whole" vivace search report new.db --json
    prints "$whole" vivace search resume s.db --json
    contains "$err" "1 soup is run again"
    equals "$(sql s.db 'PRAGMA user_version')" 2
    prints "Version 0.1 counted 4,000 soups" vivace search report s.db
}

test_stores_are_merged_with_new_ones() {
    unpack hunt-shard.db 2.db
    works "${RELEASED_HUNT[@]}" --shard 1/3 --db 1.db --json
    works "${RELEASED_HUNT[@]}" --shard 3/3 --db 3.db --json
    prints $'Units added: 8.\nComplete' vivace search merge 1.db 2.db 3.db -o all.db
    has_json "$HUNT_CHECKSUM" vivace search report all.db

    unpack census-shard.db first.db
    works "${RELEASED_CENSUS[@]}" --shard 2/2 --db second.db
    prints $'Units added: 1.\nComplete' vivace search merge second.db -o first.db
    has_json "$CENSUS_CHECKSUM" vivace search report first.db
}

test_a_table_of_reagents_is_read_and_written() {
    has_json "1058078294 5618" "${HERSCHEL[@]}" --contact 3 --gens 60 --no-tracks \
        --reagents "$HERE/released/ash.tsv"
    unpack census.db s.db
    works vivace search report s.db --reagents-out ash.tsv
    cmp ash.tsv "$HERE/released/ash.tsv"
}

run_tests "$@"

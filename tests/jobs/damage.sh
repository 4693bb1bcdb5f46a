#!/bin/bash
# Every command refuses a store that is damaged, or that holds what this version does not know, and
# leaves it as it is.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

PAGE=4096

# use hunt|census: copies that released store to s.db and sound.db, and sets its $size and $search.
use() {
    unpack "$1.db" sound.db
    cp sound.db s.db
    size=$(wc -c <s.db)
    search=("${RELEASED_HUNT[@]}")
    [ "$1" = hunt ] || search=("${RELEASED_CENSUS[@]}")
}

# all_refuse WORDS: checks that every command refuses s.db, and then makes it sound again.
all_refuse() {
    cp s.db before
    refuses 1 "$1" "${search[@]}" --db s.db
    refuses 1 "$1" vivace search resume s.db --json
    refuses 1 "$1" vivace search report s.db -o out.html
    refuses 1 "$1" vivace search merge sound.db s.db -o out.db
    refuses 1 "$1" vivace search merge sound.db -o s.db
    cmp s.db before
    equals "$(echo *)" "before s.db sound.db"
    cp sound.db s.db
}

# refused_after STATEMENT WORDS
refused_after() {
    sql s.db "$1"
    all_refuse "$2"
}

test_a_cut_store_is_refused() {
    for store in hunt census; do
        use $store
        for length in $((size - 1)) $((size - 300)) $((size - PAGE + 1)) $((size - PAGE)) \
            $((size / 2 + 7)) $PAGE; do
            truncate -s "$length" s.db
            all_refuse "s.db is damaged"
        done
        truncate -s 1 s.db
        all_refuse "not a store"
    done
}

test_a_page_that_is_zeroed_or_misplaced_is_refused() {
    local page overwrite=(dd of=s.db "bs=$PAGE" count=1 conv=notrunc status=none)
    for store in hunt census; do
        use $store
        for ((page = 0; page < size / PAGE; page++)); do
            "${overwrite[@]}" seek=$page if=/dev/zero
            all_refuse damaged
            "${overwrite[@]}" seek=$page if=sound.db skip=$(((page + 1) % (size / PAGE)))
            refuses 1 damaged vivace search report s.db --json
            cp sound.db s.db
        done
    done
}

test_rows_that_no_hunt_writes_are_refused() {
    use hunt
    for change in "debris = '{\"block\": 2'" "debris = '{\"blocc\": 2}'" "reagent = '2o\$2'" \
        "reagents = 'blocc'" "active = '3o!'" "period = 241" "transform = 'ie'" "x = 'far'" \
        "cycles = 9" "known = char(155) || '2J'"; do
        refused_after "UPDATE finds SET $change WHERE score = 131" "of its table 'finds' is garbled"
    done
    refused_after "DELETE FROM finds WHERE score = 131" "disagree with their totals"
    refused_after "DELETE FROM finds" "totals of finds that are missing"
    refused_after "UPDATE velocities SET finds = 2 WHERE best = 131" "31c/240 orthogonal disagree"
    refused_after "UPDATE finds SET score = 130 WHERE score = 131" "31c/240 orthogonal disagree"
    refused_after "UPDATE units SET unit = 8 WHERE unit = 0" "table 'units'"
    refused_after "UPDATE units SET recurrences = 1" "more finds than"
    refused_after "INSERT INTO shards VALUES (-3)" "table 'shards'"
    refused_after "DROP TABLE velocities" "table 'velocities' is missing"
    refused_after "UPDATE search SET description = substr(description, 2)" description
}

test_wakes_that_no_hunt_writes_are_refused() {
    use hunt
    works vivace search resume sound.db --json
    cp sound.db s.db
    for change in "wake = 'tidy'" "wake = NULL" "wake = 'chaotic'" "wake_cycles = 0" "breaks_in = 3" \
        "clean_fuse = 1" "gives_back = 2" "debris = '{\"unsettled\": 1}'" "ships = NULL" "ships = substr(ships, 1, 30)" \
        "ships = replace(ships, '_NW', '_NE')" "ships = replace(ships, 'lane', 'lame')" "follower = ''" \
        "follower = '{\"delay\": 9, \"x\": 0, \"y\": 0, \"transform\": \"ie\"}'" "x = 'far'"; do
        refused_after "UPDATE finds SET $change WHERE $CENTIPEDE" "of its table 'finds' is garbled"
    done
    refused_after "PRAGMA user_version = 1" "table 'finds' is missing or altered"
    use census
    refused_after "PRAGMA user_version = 2" "table 'ash_checksum' is missing or altered"
}

test_a_census_that_does_not_add_up_is_refused() {
    use census
    refused_after "UPDATE ash SET count = count + 1 WHERE code = 'xs4_33'" "total for xs4_33"
    refused_after "UPDATE ash SET sample = 1 WHERE code = 'xs4_33'" "total for xs4_33"
    refused_after "UPDATE ash SET code = 'xs4_3' WHERE code = 'xs4_33'" "is damaged"
    refused_after "DELETE FROM ash WHERE code = 'xs4_33'" "is damaged"
    refused_after "UPDATE ash SET code = char(27) || '[2J' WHERE code = 'xs4_33'" "table 'ash'"
    refused_after "UPDATE unit_ash SET lines = substr(lines, 1, 99) WHERE unit = 1" "is damaged"
    refused_after "UPDATE units SET trials = 101 WHERE unit = 1" "unit 1 are garbled"
    refused_after "DELETE FROM units WHERE unit = 1" disagree
}

use_upgraded_census() {
    use census
    works vivace search merge sound.db -o sound.db
    cp sound.db s.db
    size=$(wc -c <s.db)
}

test_a_census_that_differs_from_its_checksum_is_refused() {
    use_upgraded_census
    refused_after "UPDATE ash SET count = count + 1 WHERE code = 'xs4_33'" checksum
    refused_after "UPDATE ash SET sample = 1 WHERE code = 'xs4_33'" checksum
    refused_after "DELETE FROM ash WHERE code = 'xs4_33'" checksum
    refused_after "DELETE FROM units WHERE unit = 1" checksum
    refused_after "DELETE FROM ash_checksum" checksum
}

test_a_flipped_bit_never_changes_a_census() {
    use census
    flip_bits
    use_upgraded_census
    flip_bits
}

flip_bits() {
    local i at byte refused=0
    vivace search report s.db --json >want
    RANDOM=14
    for ((i = 0; i < 60; i++)); do
        at=$((2 * PAGE + (RANDOM << 15 | RANDOM) % (size - 2 * PAGE))) # This is past the description.
        printf -v byte '\\x%02x' $(($(od -An -tu1 -j $at -N 1 sound.db) ^ 1 << i % 8))
        cp sound.db s.db
        printf %b "$byte" | dd of=s.db bs=1 seek=$at conv=notrunc status=none
        if vivace search report s.db --json >got 2>/dev/null; then
            cmp got want
        else
            equals "$? $(wc -c <got)" "1 0"
            refused=$((refused + 1))
        fi
    done
    [ $refused -gt 15 ]
}

# is_named PATH VALUE WORDS
is_named() {
    describe s.db "$1" "$2"
    all_refuse "$3"
}

test_what_is_not_known_is_named() {
    use hunt
    is_named kind "'guns'" 'kind "guns", which this vivace does not know'
    is_named parameters.wake 4 "it has wake 4, which"
    is_named parameters.count 3 "it has count 3, which"
    is_named parameters.orientations 4 "it has orientations 4, which"
    is_named parameters.contact "'20-60'" 'it has contact "20-60", which'
    is_named parameters.torus "'klein'" 'it has torus "klein", which'
    is_named "parameters.reagents[0][0]" "char(155)" 'reagents [["\u009B"'
    is_named rule "'B36/S23'" 'it has rule "B36/S23", which'
    refused_after "UPDATE search SET description = json_remove(description, '$.parameters.gens')" \
        "it has no value for gens"
    use census
    is_named kind "'guns'" 'it has kind "guns", which'
    is_named parameters.symmetry "'D6_1'" 'it has symmetry "D6_1", which'
    is_named parameters.root "'a;b'" 'it has root "a;b", which'
    is_named parameters.seed "'k_abc'" 'it has seed "k_abc", which'
    is_named numbering 2 "numbering 2"
}

test_notes_reach_the_terminal_without_control_characters() {
    use hunt
    describe s.db notes.name "char(97, 27, 155, 98)" notes.comments "char(99, 7, 157, 100, 10)"
    prints $'Crawlers of a   b\nc   d\n' vivace search report s.db --top 1
}

test_tables_that_a_user_adds_are_no_damage() {
    use hunt
    sql s.db "CREATE INDEX by_score ON finds (score); CREATE TABLE mine AS SELECT speed FROM finds; VACUUM"
    vivace search report sound.db --json >want
    gives want vivace search resume s.db --json
    equals "$(sql s.db 'SELECT count(*) FROM finds INDEXED BY by_score, (SELECT 1 FROM mine LIMIT 1)')" 46
}

# These hunts have turned finds, ships as reagents, reagents in two parts, and names that need care.
test_an_unusual_store_is_not_taken_for_a_damaged_one() {
    printf '"a ""b"" \\ + c",xs4_33\ncaf\xe9\x7f,xq4_153\n' >odd.csv
    local hunts=("glider --orientations 8 --min-cycles 0 --contact 1 --gens 8 --phases 2"
        "pi --count 2 --no-tracks --torus --orientations 8 --contact 1 --gens 12 --phases 1 --shard 1/23")
    for hunt in "${hunts[@]}"; do
        rm -f s.db
        xargs vivace search crawlers --reagents odd.csv --db s.db --json <<<"$hunt" >want 2>/dev/null
        gives want vivace search report s.db --json
        contains "$out" '"transform": "flip_'
    done
    contains "$out" '"part": "'
    contains "$out" '"reagents": "a \"b\" \\ + c + café"'
}

# A track that stays put is no fuse, even if it leaves nothing.
test_a_track_of_speed_0_is_not_taken_for_damage() {
    vivace search crawlers r-pentomino --reagents glider,blinker,block --orientations 8 --phases 6 \
        --contact 4 --gens 30 --db s.db --json -q >want
    grep '"speed": "0"' want | grep -q '"debris": {}'
    gives want vivace search report s.db --json
}

test_a_write_that_a_crash_cut_short_is_undone() {
    use hunt
    # With so small a cache, the changes reach the file before they are committed.
    sql s.db "PRAGMA cache_size = 1; BEGIN; DELETE FROM finds; CREATE TABLE filler AS SELECT zeroblob(1e6)" \
        ".shell cp s.db crashed.db && cp s.db-journal crashed.db-journal && cp s.db no-journal.db"
    echo >>crashed.db # The file may also have grown by part of a page.
    refuses 1 "is damaged" vivace search report no-journal.db
    prints $'46 finds at 44 velocities.\nComplete' vivace search report crashed.db --top 1
    [ ! -e crashed.db-journal ]
}

run_tests "$@"

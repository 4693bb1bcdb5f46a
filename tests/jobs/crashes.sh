#!/bin/bash
# Searches that are killed, interrupted or stopped by a limit, and then go on.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

# spin_until COMMAND...: as wait_until, but quick enough to catch a write, and it ends with the search.
spin_until() {
    until "$@" || ! is_running; do :; done
}

# The search prints its size just before its first unit, so any later write holds results. A
# census announces its finds as it stores them, so both files can have the same time.
has_begun_a_write() {
    [ -s err ] && { [ -e s.db-journal ] || [ ! err -nt s.db ]; }
}

has_ended_a_write() {
    [ -s err ] && [ ! err -nt s.db ] && [ ! -e s.db-journal ]
}

# kill_and_resume UNITS COMMAND...: kills come in turn: at any time, while the store is being
# written, and just after. Each run may do UNITS more units than the last, so it cannot outrun them.
kill_and_resume() {
    local step=$1 allowed=0 kills=0 resumed=0 round code
    shift
    "$@" --json -q >want
    RANDOM=8
    for ((round = 0; kills < 20; round++)); do
        allowed=$((allowed + step))
        start env VIVACE_TEST_PAUSE=$allowed "$@" --json --threads $((1 + round % 2)) --db s.db
        case $((round % 3)) in
        0) sleep "$((RANDOM % 100))e-3" ;;
        1) spin_until has_begun_a_write ;;
        2) spin_until has_ended_a_write ;;
        esac
        { kill -KILL "$running" && wait "$running"; } 2>/dev/null || :
        wait "$running" && code=0 || code=$?
        ! grep -qs 'done already' err || resumed=1
        if [ "$code" = 0 ]; then
            cmp out want
            rm s.db
            allowed=0
        else
            equals "$code" 137
            kills=$((kills + 1))
        fi
    done
    equals $resumed 1
    gives want "$@" --json --db s.db
    equals "$(sql s.db 'PRAGMA integrity_check')" ok
}

test_a_hunt_survives_kills() {
    kill_and_resume 4 "${PAIR_HUNT[@]}"
}

test_a_census_survives_kills() {
    kill_and_resume 1 "${CENSUS[@]}"
}

# The limit lies within a page, which is therefore written in part.
test_a_file_size_limit_loses_nothing() {
    "${PAIR_HUNT[@]}" --json -q >want
    works "${PAIR_HUNT[@]}" --shard 1/9 --json --db s.db
    sql s.db 'SELECT unit FROM units' >before
    exits 1 with_file_limit $(($(wc -c <s.db) / 1024 + 1)) "${PAIR_HUNT[@]}" -q --db s.db
    contains "$err" "s.db: File too large"
    gives before sql s.db 'SELECT unit FROM units WHERE unit % 9 = 0'
    gives want "${PAIR_HUNT[@]}" --json --db s.db
}

# Leaves the printed command in the file `printed`.
interrupt_after_two_units() {
    pause_at 2 "$@" --threads 1
    kill -INT "$running"
    ends_with 130
    equals "$out" ""
    contains "$err" "to go on"
    tail -n 1 err >printed
}

test_an_interrupted_search_says_how_to_go_on() {
    "${PAIR_HUNT[@]}" --json -q >want
    interrupt_after_two_units "${PAIR_HUNT[@]}" --json
    gives want sh printed
    contains "$err" "; 2 done already"
}

test_the_printed_command_needs_no_input_and_takes_any_name() {
    local stamps="-it's \$a.rle"
    local hunt=(vivace search crawlers --count 2 --min-cycles 0 --phases 1 --contact 10 --gens 128
        --top 2 --reagents /dev/fd/3 -o "$stamps")
    vivace convert herschel >./-a.rle
    echo 'my own,xs4_33' >table
    "${hunt[@]}" -q -- -a.rle 3<table >want
    mv "./$stamps" want.rle
    interrupt_after_two_units sh -c 'exec "$@" -- -a.rle 3<table' sh "${hunt[@]}"
    rm ./-a.rle table
    gives want sh printed
    cmp "./$stamps" want.rle
}

test_a_late_signal_is_not_called_an_interruption() {
    unpack hunt.db h.db
    vivace search report h.db --top 9 -o want.rle >want
    start vivace search report h.db --top 9 -o got.rle
    spin_until test -e got.rle
    kill -INT "$running" 2>/dev/null || :
    ends_with 0
    cmp out want
    cmp got.rle want.rle

    # This JSON is more than a pipe holds, and nobody reads it.
    unpack pairs-unfinished.db p.db
    mkfifo pipe
    start sh -c 'exec vivace search report p.db --top 1 --json -o p.rle 1<>pipe'
    wait_until test -e p.rle
    while kill -INT "$running" 2>/dev/null; do sleep 0.01; done
    ends_with 1
    contains "$err" "p.rle is written, but the printing was interrupted"
}

test_a_long_search_keeps_a_file_only_until_it_ends() {
    "${PAIR_HUNT[@]}" --json -q >want
    pause_at 2 "${PAIR_HUNT[@]}" --json
    wait_until grep -q "keeping the work in vivace-search-" err
    ls vivace-search-*.db >/dev/null
    touch proceed
    ends_with 0
    cmp out want
    equals "$(echo .[!.]* *)" ".[!.]* err out paused proceed want"
}

test_a_reader_that_goes_away_leaves_no_file() {
    mkfifo pipe
    true <pipe &
    pause_at 2 sh -c 'exec "$@" >pipe' sh "${PAIR_HUNT[@]}" --json
    wait_until grep -q "keeping the work in vivace-search-" err
    touch proceed
    ends_with 1
    lacks "$(ls)" vivace-search-
}

run_tests "$@"

#!/bin/bash
# A hunt's store of format 1 is upgraded whole or not at all, and only by a command that writes it.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

# Copies a released store of 206 finds, which one thread scores in batches, the first of 64.
use_pairs() {
    unpack pairs-unfinished.db s.db
    sql s.db 'SELECT * FROM finds, velocities USING (speed)' >old_rows
    "${RELEASED_PAIRS[@]}" --json -q >want
}

is_as_released() {
    equals "$(sql s.db 'PRAGMA user_version' 'PRAGMA integrity_check')" $'1\nok'
    gives old_rows sql s.db 'SELECT * FROM finds, velocities USING (speed)'
}

is_finished_as_a_new_hunt() {
    gives want vivace search resume s.db --json
    equals "$(sql s.db 'PRAGMA user_version' "SELECT count(*) FROM sqlite_schema")" $'2\n5'
    gives want vivace search report s.db --json
}

test_finds_are_scored_again() {
    vivace search crawlers herschel --phases 1 --reagents block,blinker --db new.db -q >table
    unpack hunt.db s.db
    sql s.db 'SELECT debris, score FROM finds' >before
    gives table vivace search resume s.db
    contains "$err" "s.db has an older format, and is being upgraded"
    sql s.db 'SELECT debris, score FROM finds' >after
    exits 1 cmp before after
    sql new.db .schema 'SELECT * FROM finds' 'SELECT * FROM velocities' | sort >want
    equals "$(sql s.db .schema 'SELECT * FROM finds' 'SELECT * FROM velocities' | sort)" "$(cat want)"
    gives table vivace search resume s.db
    lacks "$err" format
}

test_a_kill_or_an_interrupt_keeps_the_old_rows_and_the_work() {
    use_pairs
    pause_at 64 vivace search resume s.db --threads 1
    kill -INT "$running"
    ends_with 130
    contains "$err" "the work so far is kept in s.db"
    is_as_released
    rm paused
    pause_at 65 vivace search resume s.db --threads 1
    kill -KILL "$running"
    ends_with 137 2>/dev/null
    is_as_released
    equals "$(sql s.db 'SELECT count(*) FROM finds_for_format_2')" 128
    prints "206 finds" vivace search report s.db --top 1
    is_finished_as_a_new_hunt
}

# The limits stop it in each of its transactions in turn.
test_a_failed_write_keeps_the_old_rows() {
    use_pairs
    local kib failures=0
    for ((kib = $(wc -c <s.db) / 1024 + 1; ; kib += 16)); do
        (with_file_limit $kib vivace search resume s.db --threads 1 --shard 1/400 --top 1) 2>err || :
        [ "$(sql s.db 'PRAGMA user_version')" = 1 ] || break
        contains "$(cat err)" "s.db: File too large"
        is_as_released
        failures=$((failures + 1))
    done
    [ $failures -gt 2 ]
    is_finished_as_a_new_hunt
}

# The released version may go on with a store while it is being upgraded.
test_finds_that_arrive_meanwhile_are_scored_too() {
    use_pairs
    local first='(SELECT min(speed) FROM velocities)'
    sql s.db "CREATE TABLE late AS SELECT * FROM finds WHERE speed = $first;
              CREATE TABLE totals AS SELECT * FROM velocities WHERE speed = $first;
              DELETE FROM finds WHERE speed = $first; DELETE FROM velocities WHERE speed = $first"
    pause_at 64 vivace search resume s.db --threads 1 --json
    sql s.db "INSERT INTO finds SELECT * FROM late; INSERT INTO velocities SELECT * FROM totals;
              DROP TABLE late; DROP TABLE totals"
    touch proceed
    ends_with 0
    cmp out want
}

test_two_commands_may_upgrade_one_store() {
    use_pairs
    pause_at 64 vivace search resume s.db --threads 1 --json
    is_finished_as_a_new_hunt
    touch proceed
    ends_with 0
    cmp out want
}

test_a_merge_upgrades_only_its_output() {
    "${RELEASED_HUNT[@]}" --json -q >want
    works "${RELEASED_HUNT[@]}" --shard 1/3 --db new.db --json
    unpack hunt.db whole.db
    unpack hunt-shard.db shard.db
    cat whole.db shard.db >before
    prints "Units added: 8." vivace search merge shard.db new.db whole.db -o all.db
    gives want vivace search report all.db --json
    cat whole.db shard.db | cmp - before
    prints "Units added: 5." vivace search merge new.db whole.db shard.db -o shard.db
    gives want vivace search report shard.db --json
    equals "$(sql shard.db 'PRAGMA user_version') $(ls -A "$TMPDIR")" "2 "
    prints "Units added: 0." vivace search merge whole.db -o whole.db
    equals "$(sql whole.db 'PRAGMA user_version')" 2
}

# goes_on_in UNITS OPTION...: a store that another version cut into so many gets the same finds.
goes_on_in() {
    rm -f own.db other.db
    vivace search crawlers "${@:2}" --db own.db --json -q >want
    [ -s want ]
    works vivace search crawlers "${@:2}" --db other.db --shard 999/999
    describe other.db units "$1"
    gives want vivace search crawlers "${@:2}" --db other.db --json
    equals "$(sql other.db 'SELECT count(*) FROM units')" "$1"
    refuses 1 "as another version cut it" vivace search merge own.db other.db -o all.db
}

test_a_store_keeps_its_units() {
    goes_on_in 1 pulsar --reagents block --min-cycles 1
    goes_on_in 4 pulsar --reagents block --min-cycles 1
    goes_on_in 232 herschel --reagents block --count 2 --contact 3 --gens 120
}

run_tests "$@"

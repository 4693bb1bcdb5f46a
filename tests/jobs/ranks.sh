#!/bin/bash
# Searches under mpirun, with the MPI that $MPI names: mpich or openmpi.
# shellcheck source=tests/jobs/searches.sh
source "$(dirname "$0")/searches.sh"

if ! command -v "mpirun.$MPI" >/dev/null || [ ! -x "$1/vivace-$MPI" ]; then
    echo "Skipped: $MPI is not installed, with its headers"
    exit 77
fi
export ASAN_OPTIONS=detect_leaks=0 # MPI's libraries leak.
MPIRUN=(timeout 200 "mpirun.$MPI")
[ "$MPI" = mpich ] || MPIRUN+=(--allow-run-as-root --oversubscribe --mca odls_base_sigkill_timeout 0)

run_on_four_ranks() {
    "$@" --json -q >want
    gives want "${MPIRUN[@]}" -n 4 "$@" --json
    contains "$err" " on 4 ranks"
}

test_four_ranks_agree_with_one() {
    for_each_search run_on_four_ranks
}

# For MPICH this is a mode of its own, and for Open MPI it is what a bare PMIx launcher sets.
test_ranks_that_are_not_told_their_number_join_up() {
    local untold=(-pmi-port)
    [ "$MPI" = mpich ] || untold=(env -u OMPI_COMM_WORLD_SIZE)
    "${HUNT[@]}" --json -q >want
    gives want "${MPIRUN[@]}" -n 2 "${untold[@]}" "${HUNT[@]}" --json
    contains "$err" " on 2 ranks"
}

test_only_rank_0_reads_and_speaks() {
    local options=(--reagents glider --contact 9 --gens 40 --phases 1 --min-cycles 0 --orientations 8 --top 3)
    vivace convert herschel >active
    vivace search crawlers active "${options[@]}" -q >want
    gives want "${MPIRUN[@]}" -n 2 vivace search crawlers - "${options[@]}" <active
    vivace search soups active --rule B36/S23 -q >want
    gives want "${MPIRUN[@]}" -n 2 vivace search soups - --rule B36/S23 <active
    exits 2 "${MPIRUN[@]}" -n 3 "${CENSUS[@]}" --shard 0
    equals "$(grep -c -e "--shard takes" <<<"$err")" 1
}

test_a_rank_that_fails_is_named() {
    exits 1 "${MPIRUN[@]}" -n 1 "${ENDLESS_CENSUS[@]}" --db c.db : -n 1 "${HUNT[@]}" --db c.db
    contains "$err" "rank 1, on "
    contains "$err" "other arguments"
}

test_a_search_goes_on_after_a_killed_rank() {
    "${PAIR_HUNT[@]}" --json -q >want
    # shellcheck disable=SC2016 # Each rank's own shell expands these.
    pause_at 20 "${MPIRUN[@]}" -n 3 sh -c 'echo $$ >$PMI_RANK$OMPI_COMM_WORLD_RANK.pid && exec "$@"' \
        sh "${PAIR_HUNT[@]}" --json --db s.db
    wait_until has_a_unit s.db
    kill -KILL "$(cat 2.pid)"
    if wait "$running"; then
        fail "mpirun did not notice"
    fi
    gives want "${MPIRUN[@]}" -n 2 "${PAIR_HUNT[@]}" --json --db s.db
    contains "$err" "done already"
}

run_tests "$@"

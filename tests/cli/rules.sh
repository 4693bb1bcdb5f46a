#!/bin/bash
# Every family of rules and every kind of grid, against known answers from Golly 5.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
samples=$(realpath "$(dirname "$0")/rules")

# The answers are digests of a line "x y state" for each cell that is not in state 0, in rows from
# the corner of their bounding box. This prints those lines from RLE.
list_cells() {
    awk '!/^[#x]/ {
        for (i = 1; i <= length; i++) {
            letter = substr($0, i, 1)
            if (letter == "!") exit
            if (letter ~ /[0-9]/) { count = 10 * count + letter; continue }
            if (index("pqrstuvwxy", letter)) { high = index("pqrstuvwxy", letter); continue }
            state = letter == "o" ? 1 : 24 * high + index("ABCDEFGHIJKLMNOPQRSTUVWX", letter)
            for (count += !count; count > 0; count--) {
                if (letter == "$") { x = 0; y++ } else if (state) print x++, y + 0, state; else x++
            }
            high = 0
        }
    }' "$1"
}

# check_answers TABLE ENGINE...
check_answers() {
    local file generations cells sha256 engine count=0
    while read -r file generations cells sha256; do
        for engine in "${@:2}"; do
            # HashLife takes Larger than Life only on the plane, and without B0.
            [[ $engine != hash || ! $file =~ ^(ltl-.*(box|torus)|hrot-b0) ]] || continue
            exits 0 vivace run "$samples/$file" -g "$generations" --engine "$engine" --json -o result.rle
            [[ $out == *History* || $out == *Super* ]] || contains "$out" "\"population\": \"$cells\""
            equals "$file $engine $(list_cells result.rle | sha256sum)" "$file $engine $sha256  -"
        done
        count=$((count + 1))
    done < <(tail -n +2 "$samples/$1")
    [ "$count" -gt 0 ] || fail "no file was run"
}

test_every_cpu_engine_gives_the_known_answers() {
    check_answers expected.tsv auto dense sparse hash
}

test_rules_with_more_states_give_the_known_answers() {
    check_answers expected-states.tsv auto dense sparse hash
}

run_tests "$@"

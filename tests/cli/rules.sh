#!/bin/bash
# Every family of rules and every kind of grid, against known answers from Golly 5.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
samples=$(realpath "$(dirname "$0")/rules")

# The answers are digests of a line "x y 1" for each cell, in rows from the bounding box's corner.
digest() {
    vivace convert "$1" --rule Life --grid plane --format plaintext |
        awk '!/^!/ { for (x = 1; x <= length; x++) if (substr($0, x, 1) == "O") print x - 1, y + 0, 1; y++ }' |
        sha256sum | cut -d ' ' -f 1
}

test_every_cpu_engine_gives_the_known_answers() {
    local file generations cells sha256 engine count=0
    while read -r file generations cells sha256; do
        for engine in auto dense sparse hash; do
            prints "\"population\": \"$cells\"" \
                vivace run "$samples/$file" -g "$generations" --engine "$engine" --json -o result.rle
            equals "$file $engine $(digest result.rle)" "$file $engine $sha256"
        done
        count=$((count + 1))
    done < <(tail -n +2 "$samples/expected.tsv")
    [ "$count" -gt 0 ] || fail "no file was run"
}

run_tests "$@"

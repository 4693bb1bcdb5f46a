#!/bin/sh
# assemble.sh WRITE_CUDA_PTX: has ptxas, which is the compiler in NVIDIA's drivers, assemble what
# the engine would give it. It fails at a warning, or if a register spills.
set -eu

if ! command -v ptxas >/dev/null; then
    echo "Skipped: ptxas was not found"
    exit 77
fi
ptx=$(mktemp)
trap 'rm -f "$ptx"' EXIT
write_ptx=$1

assemble() {
    echo "$1 with $2 rows"
    "$write_ptx" "$1" "$2" >"$ptx"
    ptxas -arch=sm_75 --warn-on-spills --warning-as-error -o /dev/null "$ptx"
}

# They have no gates; a few; two circuits; many gates; and two circuits of many.
for rule in B/S B36/S23 B0123478/S34678 B2ce3aiy4-qw5c/S1c2-k3-ae4iqt5y \
    B01c2ce3aiy4-qw5c6k/S1c2-k3-ae4iqt5y7e; do
    for rows in 8 4; do
        assemble $rule $rows
    done
done
for rule in /2/3 1c2-k3-ae4iqt5y/2ce3aiy4-qw5c/256 B2/S34HHistory \
    B2ce3aiy4-qw5c/S1c2-k3-ae4iqt5yHistory; do
    assemble $rule 4
done

#!/bin/sh
# One search as a Slurm array: each task runs one shard, into a store of its own.
#
#   sbatch search.sbatch crawlers herschel --count 2
#   vivace search merge shard-*.db -o all.db
#
# Tasks that run out of time or are killed go on from their stores when the same array is submitted
# again, and those that are done end at once.
#SBATCH --job-name=vivace
#SBATCH --array=1-32
#SBATCH --cpus-per-task=8
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
set -eu

exec vivace search "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX" \
    --db "shard-$SLURM_ARRAY_TASK_ID.db" --threads "${SLURM_CPUS_PER_TASK:-1}"

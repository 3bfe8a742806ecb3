#!/usr/bin/env bash
# Runs a shardable job as a Slurm job array or under GNU parallel, reruns the shards that failed, and merges.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: shards.sh slurm|parallel FOLDER SHARDS PUZZLE VERB [ARGUMENT...]

  scripts/shards.sh slurm census15 64 clock census 15 > census15.jsonl

FOLDER keeps each shard's result and log; under Slurm every node must see it. Run the same
command again after any interruption, and only the missing shards are run. The merged result
goes to standard output, and the exit status is that of the unsharded job.

  PUZZLEMILL  the binary (default: puzzlemill on PATH)
  ROUNDS      how often to run a failing shard (default: 3)
  EXTRA       further options for sbatch or parallel, such as "--partition=short --time=30"
END
    exit 2
}

fail() {
    echo "shards.sh: $*" >&2
    exit 2
}

[[ $# -ge 5 && $1 =~ ^(slurm|parallel)$ && $3 =~ ^[1-9][0-9]*$ ]] || usage
scheduler=$1 shards=$3 puzzle=$4 verb=$5
binary=$(command -v "${PUZZLEMILL:-puzzlemill}") || fail "puzzlemill is not on PATH: install it, or set PUZZLEMILL"
binary=$(realpath "$binary")
mkdir -p "$2"
folder=$(realpath "$2")
shift 3
read -ra extra <<<"${EXTRA:-}"

# A folder belongs to one job, since its finished shards are not run again.
job=$(printf '%q ' "$shards" "$@")
[[ ! -e $folder/job || $(<"$folder/job") == "$job" ]] || fail "$folder holds another job: $(<"$folder/job")"
printf '%s\n' "$job" >"$folder/job"

# A corpus has no trailer. But like every --output it gets its name only once it is whole.
is_corpus=false
options=(--format jsonl)
for argument; do
    case $argument in
    --format* | -f | --output* | -o | --shard* | --checkpoint*) fail "leave out $argument: this script sets it" ;;
    --only*) fail "--only prints a corpus that cannot be merged in order: filter the merged records instead" ;;
    esac
done
if [[ $verb == generate ]]; then
    is_corpus=true
    options=()
fi

# shellcheck disable=SC2016  # $shard is for the task to expand.
{
    echo '#!/usr/bin/env bash'
    echo 'shard=${1:-$SLURM_ARRAY_TASK_ID}'
    printf 'cd %q && exec ' "$PWD"
    printf '%q ' "$binary" "$@" "${options[@]}"
    [[ $verb != census ]] || printf -- '--checkpoint %q/"$shard.checkpoint" ' "$folder"
    printf -- '--shard "$shard/%d" --output %q/"$shard.out" </dev/null 2>>%q/"$shard.log"\n' "$shards" "$folder" "$folder"
} >"$folder/task.sh"

# A shard's own exit status says nothing here: 2 or 3 with a whole trailer is a result.
is_whole() {
    [[ -f $folder/$1.out ]] && { $is_corpus || "$binary" merge --check "$folder/$1.out" 2>/dev/null; }
}

run_shards() {
    if [[ $scheduler == slurm ]]; then
        local list
        list=$(printf '%s,' "$@")
        (($# < shards)) || list=0-$((shards - 1))
        sbatch --wait --quiet --job-name=puzzlemill --array="${list%,}" --output="$folder/slurm-%a.log" \
            "${extra[@]}" "$folder/task.sh" >&2
    else
        printf '%s\n' "$@" | parallel --quote "${extra[@]}" bash "$folder/task.sh" >&2
    fi
}

mapfile -t pending < <(seq 0 $((shards - 1)))
for ((round = 1; ; round++)); do
    mapfile -t pending < <(for shard in "${pending[@]}"; do is_whole "$shard" || echo "$shard"; done)
    ((${#pending[@]} > 0)) || break
    if ((round > ${ROUNDS:-3})); then
        tail -n 5 "$folder/${pending[0]}.log" >&2 || true
        fail "these shards still fail: ${pending[*]} (their logs are in $folder)"
    fi
    echo "round $round: running ${#pending[@]} of $shards shards" >&2
    run_shards "${pending[@]}" || true
done

find "$folder" -maxdepth 1 -name '*.partial' -delete
mapfile -t results < <(for ((shard = 0; shard < shards; shard++)); do echo "$folder/$shard.out"; done)
if $is_corpus; then
    shape=lines
    [[ ! $puzzle =~ ^(maze|golem)$ ]] || shape=blocks
    exec "$binary" merge --corpus "$shape" "${results[@]}"
fi
exec "$binary" merge "${results[@]}"

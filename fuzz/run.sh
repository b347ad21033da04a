#!/bin/bash
# run.sh [TARGET...]: fuzzes the targets, or all, for DURATION seconds each and JOBS at a time. See README.md.
set -euo pipefail
cd "$(dirname "$0")"
export DURATION=${DURATION:-600}
(($#)) || mapfile -t all < <(cargo fuzz list)
[[ -d corpus ]] || ./seed.sh
cargo fuzz build --sanitizer none --debug-assertions --codegen-units 4 --target-dir target
PROGRAMS=target/$(rustc --print host-tuple)/release
export PROGRAMS
mkdir -p logs

fuzz() {
    local target=$1 status=0 options=() TIMEFORMAT='%0U+%0S CPU seconds'
    mkdir -p "artifacts/$target"
    local dictionary=dictionaries/${target%_line}
    [[ ! -f $dictionary ]] || options+=("-dict=$dictionary")
    { time "$PROGRAMS/$target" "corpus/$target" "${options[@]}" "-max_total_time=$DURATION" -timeout=60 \
        -len_control=10 "-artifact_prefix=artifacts/$target/" -print_final_stats=1; } &>"logs/$target" || status=1
    local runs time verdict=("no finding" "FAILED: see fuzz/logs/$target")
    runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "logs/$target")
    time=$(tail --lines 1 "logs/$target")
    echo "$target: $runs inputs, $time, ${verdict[status]}"
    return "$status"
}
export -f fuzz
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "$@" "${all[@]}" | xargs --max-procs "${JOBS:-$(nproc)}" --max-args 1 bash -c 'fuzz "$1"' _

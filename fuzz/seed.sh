#!/bin/bash
# Starts each target's corpus from real inputs. The test data is in LOSSAGE_DATA, as for `cargo xtask corpus`.
set -euo pipefail
cd "$(dirname "$0")"
data=${LOSSAGE_DATA:-../../shared/data}
[[ -d $data ]] || { echo "$data: no test data; set LOSSAGE_DATA" >&2; exit 1; }
for source in fuzz_targets/*.rs; do mkdir -p "corpus/$(basename "$source" .rs)"; done

# pieces TARGET LINES: an input from every so many lines of standard input.
pieces() { split --lines "$2" --suffix-length 4 - "corpus/$1/seed-$((++batch))-"; }
# starts TARGET BYTES FILE...: an input from the start of each file.
starts() { for file in "${@:3}"; do head --bytes "$2" "$file" >"corpus/$1/$(basename "$file")"; done; }
batch=0

pieces fen 1 < <(for file in "$data"/perft/*.epd; do head --lines 100 "$file" | cut -d ';' -f 1; done)
pieces san 3 < <(awk -F '\t' 'NR % 5 == 0 { print $3; print $4; print $5 }' "$data/descriptive/moves.tsv")
pieces epd 2 < <(head --quiet --lines 10 "$data"/tactics/*.epd)
starts pgn 1500 "$data"/pgn/*/*.pgn
pieces descriptive 12 <"$data/descriptive/games-descriptive.txt"
starts descriptive 1500 "$data/descriptive/machack.txt"
pieces descriptive 1 < <(grep -h 'P-[KQ]' ../crates/notation/tests/notation/descriptive.rs | sed 's/^[^"]*"//')
sed -i 's/\\n/\n/g' corpus/descriptive/seed-*
pieces lisp 1 < <(grep -h '^(\|^> (' ../docs/tactics.md ../crates/tactics/src/lisp/prelude.lisp | sed 's/^> //')
pieces lisp 1 < <(grep -oh '"(.*)"' ../crates/tactics/tests/lisp.rs | sed 's/^"//; s/)".*/)/; s/\\"/"/g')
awk -v RS= '{ print > ("corpus/pattern/seed-" NR) }' ../crates/tactics/src/pattern/motifs.lisp
starts book 1100 ../crates/book/tests/*.book
starts polyglot 1600 "$data"/polyglot/*.bin
starts network 80 ../crates/core/tests/files/*.nnue
starts training 1000 ../crates/train/tests/files/*.games
starts syzygy 8000 "$data"/syzygy/K{Rv,Pv,NNv}K.rtb? "$data"/syzygy/K{NvKN,PvKP}.rtbw

pieces fen 1 <<'LINES'
R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1
Q1QQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/8/K7 w - - 65535 4294967295
qqqqqqqk/qqqqqqqq/8/8/8/8/QQQQQQQQ/KQQQQQQQ b - - 99 1
nnnnknnn/PPPP1PPP/8/8/8/8/pppp1ppp/NNNNKNNN w - - 0 1
rk5r/8/8/8/2pP4/8/8/1R4KR b HBha d3 0 1
LINES
pieces uci 3 <<'LINES'
uci
position startpos moves e2e4 e7e5 0000 g8f6
go wtime 1000 btime 1000 winc 10 binc 10 movestogo 5
setoption name UCI_Chess960 value true
position fen r3k2r/8/8/8/8/8/1p6/R3K2R w HAha - 0 1 moves e1h1 b2a1q
go ponder depth 2 searchmoves f1a1
LINES
pieces cecp 6 <<'LINES'
protover 2
level 40 0:30 1
time 3000
usermove e2e4
?
result 1-0 {White resigns}
setboard r3k2r/8/8/8/8/8/1p6/R3K2R w KQkq - 0 1
analyze
exclude e1g1
O-O-O
undo
option MultiPV=2
edit
#
Ke1
c
Ke8
.
LINES
pieces uci_line 1 < <(cat corpus/uci/seed-*)
cp corpus/cecp/seed-* corpus/cecp_line

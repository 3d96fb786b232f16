#!/usr/bin/env bash
# Runs each caller of parallel_run() on an input that it splits into several parts, so that
# ThreadSanitizer can find races. The fixtures are too small for that: each runs as one part.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"

[[ $(TSAN_OPTIONS=help=1 "$pgoview" --version 2>&1) == *ThreadSanitizer* ]] ||
	fail 'pgoview was built without -fsanitize=thread'
(($(getconf _NPROCESSORS_ONLN) > 1)) || skip 'pgoview starts no threads on one core'
export TSAN_OPTIONS=halt_on_error=1

# counters FUNCTIONS SEED. Ranking and sorting have the largest parts, of 65,536 functions. The
# suffix of one name in eight depends on the seed, so that those match only loosely.
counters() {
	awk -v functions="$1" -v seed="$2" 'BEGIN {
		print ":ir"
		for (i = 0; i < functions; i++)
			printf "_ZN4s%03d7f%06dEv%s\n%d\n2\n%d\n%d\n\n", i % 500, i,
				i % 8 ? "" : ".llvm." seed, i + 1, i * seed % 9973, i % 7
	}'
}

# samples FUNCTIONS SEED
samples() {
	awk -v functions="$1" -v seed="$2" 'BEGIN {
		for (i = 0; i < functions; i++) {
			count = i * seed % 9973
			printf "_ZN4s%03d7f%06dEv:%d:1\n 1: %d _Z6calledv:1\n", i % 500, i, count + 5, count
			printf " 2: _Z8in%06dv:5\n  1: 5\n", i % 1000
		}
	}'
}

run() {
	"$pgoview" "$@" >output || fail "pgoview $*"
	pass "pgoview $*"
}

counters 70000 7 >counters.txt
run export --to indexed counters.txt -o counters.profdata
run top -n 0 --name-form raw --format csv counters.profdata
run top -n 0 --filter f0 counters.profdata
run top --sort name --filter 's00[0-4]' counters.profdata

counters 20000 7 >base.txt
counters 20000 11 >new.txt
run diff base.txt new.txt
run tree base.txt new.txt
run names base.txt

samples 20000 7 >base.prof
samples 20000 11 >new.prof
run export --to extbinary --compress --md5 base.prof -o hashed.prof
run diff hashed.prof new.prof
run tree --fold in0 base.prof new.prof
run info base.prof

# With long names, one section takes long enough to unpack that another thread starts on the next.
awk 'BEGIN { for (i = 0; i < 4000; i++) printf "f%01000d:1:1\n 1: 1\n", i }' >long-names.prof
run export --to extbinary --compress long-names.prof -o compressed.prof
run top compressed.prof

# A directory's files are read in batches, and raw ones share the first one's names.
mkdir runs
for i in {1..20}; do
	cp "$fixtures/counters/raw-v10-vtable.profraw" "runs/$i.profraw"
done
cp base.txt new.txt runs
run top runs

# The browser reads its files instead of mapping them, in slices of 4 MiB, and listens to the keys
# while other threads work.
{
	cat base.prof
	awk 'BEGIN { for (i = 0; i < 30000; i++) printf "#%1000s\n", "" }'
} >padded.prof
term send-keys "export TSAN_OPTIONS=$TSAN_OPTIONS:log_path=race" Enter
shows_unless_raced() {
	if compgen -G 'race.*' >/dev/null; then
		wait_until has_ended
		fail "the browser: $(cat race.*)"
	fi
	shows "$1"
}
launch padded.prof
wait_until shows_unless_raced '[1 Functions]'
term send-keys / f000123 Enter c new.prof Enter y
wait_until shows_unless_raced 'Copied s123::f000123'
term send-keys q
expect_exit 0
pass 'the browser'

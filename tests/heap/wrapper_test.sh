#!/usr/bin/env bash
# A program that allocates through a wrapper, in a report and on an 80-column terminal.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"
need clang-22
need_runtime clang-22 -fmemory-profile

clang-22 -O1 -g -fmemory-profile -fno-omit-frame-pointer -fno-optimize-sibling-calls \
	-Wl,--build-id "$fixtures/source/wrapper.c" -o wrapper
./wrapper
mv memprof.profraw.* raw

# The program allocates 64 blocks of 64 KiB in cache, and 1,000 of 4 KiB in work.
"$pgoview" allocs raw --binary wrapper --fold xmalloc --group >report
grep -E '^cache .* 4.00 MiB +64 ' report
grep -E '^work .* 3.91 MiB +1,000 ' report
if grep xmalloc report; then
	fail 'the folded wrapper still has a row'
fi
"$pgoview" allocs raw --binary wrapper --group | grep -E '^xmalloc .* 1,064 '
pass 'folding applies before grouping'

launch 'allocs raw --binary wrapper'
wait_until shows notcold
expect_exit 0
term capture-pane -p >screen
grep -E '^Allocated in +Reached from .* Lifetime +Class$' screen
grep -E '^xmalloc +cache .* [0-9.]+ s +notcold$' screen
grep -E '^xmalloc +work ' screen
pass 'the report fits the terminal'

launch 'raw --binary wrapper --fold xmalloc --group'
wait_until shows '2 sites by bytes'
wait_until shows '64 blocks'
pass 'the browser has the same sites'

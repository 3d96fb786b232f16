#!/usr/bin/env bash
# Small files that would unfold past a limit are refused by its name, in little time and memory.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

# AddressSanitizer cannot start in a small address space, so it has to enforce the limit itself.
if [[ $(ASAN_OPTIONS=help=1 "$pgoview" --version 2>&1) == *AddressSanitizer* ]]; then
	export ASAN_OPTIONS=hard_rss_limit_mb=1024:max_allocation_size_mb=1024
	limits=(-t 20)
else
	limits=(-t 1 -v 1048576)
fi

confined() (
	ulimit "${limits[@]}"
	exec "$pgoview" "$@"
)

# expect TITLE STATUS WORDS, with the file on standard input
expect() {
	cat >profile
	status=0
	confined top profile >output 2>&1 || status=$?
	if (($(wc -c <profile) < 262144 && status == $2)) && grep -qE "$3" output; then
		pass "$1"
	else
		cut -c -300 output
		fail "$1: exit status $status"
	fi
}

# repeat COUNT FORMAT
repeat() {
	# shellcheck disable=SC2046,SC2059 # one word for each use of the format
	printf "$2%.0s" $(seq "$1")
}

letters() {
	head -c "$1" /dev/zero | tr '\0' a
}

inline_stack() {
	awk -v frames="$1" 'BEGIN {
		print "root:1:1"
		for (i = 1; i < frames; i++)
			print (indent = indent " ") "1: inlined:1"
	}' | gzip
}

context() {
	printf '[%sleaf]:1:1\n 1: 1\n' "$(repeat $(($1 - 1)) 'caller:1 @ ')"
}

heap_stack() {
	printf -- '---\nHeapProfileRecords:\n- GUID: leaf\n  AllocSites:\n  - Callstack:\n'
	repeat "$1" '    - { Function: leaf, LineOffset: 1, Column: 1, IsInlineFrame: false }\n'
	printf '    MemInfoBlock: { AllocCount: 1, TotalSize: 8 }\n...\n'
}

# Magic and version, then an empty summary.
binary_header() {
	printf '\377\345\320\261\364\311\224\250\123\147\0\0\0\0\0\0'
}

binary_stack() {
	binary_header
	printf '\1leaf\0\1\0'
	repeat $(($1 - 1)) '\1\0\1\1\0\0'
	printf '\1\0\0'
}

# One compressed name table, of 9 bytes at offset 50, that declares a size of 2^42.
declared_size() {
	printf '\204\344\320\261\364\311\224\250\123\147'
	printf '%b\0\0\0\0\0\0\0' '\01' '\02' '\01' '\062' '\011'
	printf '\200\200\200\200\200\200\1\1\0'
}

depth='limit.*4,?096|4,?096.*limit'
inline_stack 4096 | expect 'inlining may be 4,096 deep' 0 inlined
inline_stack 4097 | expect 'and no deeper' 2 "$depth"
binary_stack 4096 | expect 'binary inlining may be 4,096 deep' 0 leaf
binary_stack 4097 | expect 'and no deeper' 2 "$depth"
context 4096 | expect 'a context may be 4,096 deep' 0 leaf
context 4097 | expect 'and no deeper' 2 "$depth"
heap_stack 4096 | gzip | expect 'a heap stack may be 4,096 deep' 0 leaf
heap_stack 4097 | gzip | expect 'and no deeper' 2 "$depth"

name='limit.*1 MiB|1 MiB.*limit'
{ letters 1048576 && printf ':1:1\n 1: 1\n'; } | gzip | expect 'a name may be 1 MiB' 0 aaaa
{ letters 1048577 && printf ':1:1\n 1: 1\n'; } | gzip | expect 'and no longer' 2 "$name"
{ letters 1048577 && printf '\n1\n1\n1\n'; } | gzip | expect 'nor in counter text' 2 "$name"

size='limit of 64 MiB plus 256 times'
declared_size | expect 'a declared size is refused' 2 "$size"
letters 100000000 | gzip | expect 'gzip stops at the limit' 2 "$size.*unpack it first"

{ binary_header && printf '\377\377\377\377\17'; } |
	expect 'a count of 2^32 - 1 names sizes no allocation' 2 'cut short'

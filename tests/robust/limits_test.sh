#!/bin/sh
# Small files that would unfold past a limit are refused by its name, in little time and memory.
# shellcheck disable=SC3045 # every shell in use has these options of ulimit
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
file=$scratch/profile

confined() (
	ulimit -v 1048576
	ulimit -t 1
	exec ./pgoview "$@"
)

./pgoview --version >/dev/null
# AddressSanitizer cannot start in so little address space.
confined --version >/dev/null 2>&1 || exit 77

# expect TITLE STATUS WORDS, with the file on standard input
expect() {
	cat >"$file"
	status=0
	confined top "$file" >"$scratch/output" 2>&1 || status=$?
	if [ "$(wc -c <"$file")" -lt 262144 ] && [ $status = "$2" ] &&
		grep -qE "$3" "$scratch/output"; then
		echo "ok - $1"
	else
		cut -c -300 "$scratch/output"
		echo "not ok - $1: exit status $status"
		exit 1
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

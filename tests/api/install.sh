#!/bin/sh
# install.sh PREFIX: use an installed pgoview as its users do, from another directory.
set -eu

prefix=$1
top=$(cd "$(dirname "$0")/../.." && pwd)
profile=$top/tests/fixtures/counters/v13-ir.profdata
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

pass() {
	echo "ok - $*"
}

for file in bin/pgoview lib/libpgoview.so lib/libpgoview.a include/pgoview.h \
	lib/pkgconfig/pgoview.pc share/man/man1/pgoview.1 share/man/man3/libpgoview.3 \
	share/man/man1/pgoview-top.1 share/man/man7/pgoview-formats.7 \
	share/bash-completion/completions/pgoview share/zsh/site-functions/_pgoview \
	share/fish/vendor_completions.d/pgoview.fish; do
	[ -s "$prefix/$file" ] || { echo "not ok - $file is not installed" && exit 1; }
done
pass every file is installed

"$prefix/bin/pgoview" top -n 0 "$profile" | grep -w main >/dev/null
pass the program opens a profile

grep -o 'pgo_[a-z_]*(' "$prefix/include/pgoview.h" | tr -d '(' | sort -u >declared
nm -D --defined-only "$prefix/lib/libpgoview.so" | awk '{ print $3 }' | sort | diff declared -
nm -g --defined-only "$prefix/lib/libpgoview.a" | awk 'NF == 3 { print $3 }' | sort |
	diff declared -
pass both libraries export what the header declares, and nothing else

if readelf -d "$prefix/lib/libpgoview.so" | grep -E 'NEEDED.*(pcre|capstone|curses|yajl)'; then
	exit 1
fi
pass the library links nothing that only the program needs

# llvm-profdata counts 49 functions.
try_example() {
	title=$1
	shift
	"$@" -Wall -Wextra -Wpedantic -Werror -o hottest
	./hottest "$profile" | grep -x 'counts: 49 records' >/dev/null
	./hottest "$profile" _ZN4shop15legacy_roundingEj |
		grep -F 'shop::legacy_rounding(unsigned int)' >/dev/null
	if ./hottest "$profile" absent >/dev/null 2>error; then exit 1; fi
	grep -q 'no function absent' error
	pass "the example runs $title"
}

example=$top/examples/hottest.c
# shellcheck disable=SC2046 # pkg-config gives a list of words
{
	try_example 'with the static library' cc "$example" $(pkg-config --cflags pgoview) \
		$(pkg-config --static --libs pgoview | sed 's/-lpgoview/-l:libpgoview.a/')
	export LD_LIBRARY_PATH="$prefix/lib"
	try_example 'as C' cc -std=c99 "$example" $(pkg-config --cflags --libs pgoview)
	try_example 'as C++' c++ -std=c++11 -x c++ "$example" $(pkg-config --cflags --libs pgoview)
}

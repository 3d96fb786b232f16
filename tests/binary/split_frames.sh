#!/usr/bin/env bash
# A heap profile needs the addresses of inlined code. It must get the same frames from a program
# whose DWARF stays in its object files as llvm-profdata gets from the same code with plain DWARF.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang++-22 llvm-profdata-22
need_runtime clang++-22 -fmemory-profile

# Two units, so that the second one's addresses and ranges start within their sections. The unlikely
# branch gives each inlined copy two ranges.
for unit in first second; do
	cat >$unit.cpp <<END
extern char *volatile sink;
static inline __attribute__((always_inline)) void ${unit}_helper(int size) {
	if (__builtin_expect(size > 8, 0))
		sink = new char[size];
	sink = new char[size + 1];
}
void ${unit}_other(int size) { sink = new char[size]; }
void $unit(int size) {
	${unit}_helper(size);
	${unit}_other(size);
	${unit}_helper(size + 1);
}
END
done
echo 'char *volatile sink; void first(int), second(int); int main() { first(9), second(9); }' >main.cpp

build() {
	clang++-22 -O2 -fmemory-profile -fno-omit-frame-pointer -fno-optimize-sibling-calls \
		-c "$@" first.cpp second.cpp main.cpp
	clang++-22 -fmemory-profile -Wl,--build-id=0x0123456789abcdef first.o second.o main.o \
		-o program
}

frames() {
	llvm-profdata-22 show --memory "$1" | grep -o '{ Function: .*' | sort
}

for form in -gdwarf-4 -gdwarf-5 '-gdwarf-5 -ffunction-sections -gz=zlib'; do
	# shellcheck disable=SC2086 # the flags are words
	build $form
	./program
	mv memprof.profraw.* raw
	llvm-profdata-22 merge raw --profiled-binary program -o theirs
	frames theirs >expected
	grep -q 'IsInlineFrame: true' expected

	# shellcheck disable=SC2086
	build $form -gsplit-dwarf=single
	"$pgoview" export --to indexed raw --binary program -o ours
	frames ours | diff expected -
	pass "$form"
done

#!/usr/bin/env bash
# Fresh profiles from real compilers, against what llvm-profdata and clang make of them.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-{14,19,22} llvm-profdata-{14,19,22}
for release in 14 19 22; do
	need_runtime clang-$release -fprofile-generate
done

cat >work.c <<'END'
#include <stdlib.h>
#include <string.h>

char bytes[600];
static unsigned twice(unsigned x) { return 2 * x; }
static unsigned square(unsigned x) { return x * x; }
unsigned (*steps[])(unsigned) = { twice, square };

int main(int argc, char **argv)
{
	unsigned rounds = atoi(argv[1]), sum = 0;

	for (unsigned i = 0; i < rounds; i++) {
		sum += steps[i % 7 == 0](i);
		if (i % 3 == 0 && i > 4)
			memset(bytes, sum, i % 5 ? 4 : 100);
	}
	return sum == 1;
}
END

# runs DIRECTORY RELEASE FLAG...: build DIRECTORY.exe and run it three times.
runs() {
	directory=$1 compiler=clang-$2
	shift 2
	"$compiler" -O1 "$@" work.c -o "$directory.exe"
	for rounds in 100 2000 30000; do
		LLVM_PROFILE_FILE=$directory/$rounds.profraw "./$directory.exe" $rounds
	done
}

# same_text PROFILE REFERENCE OPTION...
same_text() {
	profile=$1
	llvm-profdata-22 merge --text "$2" -o expected.txt
	shift 2
	"$pgoview" export --to text "$profile" "$@" | diff expected.txt -
}

# same_code RELEASE OURS THEIRS
same_code() {
	"clang-$1" -O2 -Werror -fprofile-use="$2" -S -emit-llvm work.c -o ours.ll
	"clang-$1" -O2 -Werror -fprofile-use="$3" -S -emit-llvm work.c -o theirs.ll
	grep -q branch_weights ours.ll
	diff theirs.ll ours.ll
}

for release in 14 19 22; do
	for kind in generate instr-generate; do
		name=$kind-$release
		echo "clang $release -fprofile-$kind"
		runs "$name" $release -fprofile-$kind
		llvm-profdata-$release merge "$name" -o "$name.profdata"
		same_text "$name" "$name.profdata"
		"$pgoview" export --to indexed --llvm $release "$name" -o ours.profdata
		llvm-profdata-$release show ours.profdata >/dev/null
		same_text ours.profdata "$name.profdata"
		same_code $release ours.profdata "$name.profdata"
	done
done

echo "a directory that mixes the releases"
mkdir mixed merged
cp -R generate-14 generate-19 generate-22 mixed
cp generate-*.profdata merged
same_text mixed merged

echo "clang 22's profile for LLVM 14"
"$pgoview" export --to indexed --llvm 14 generate-22 -o old.profdata
llvm-profdata-14 merge old.profdata -o back.profdata
same_text generate-22 back.profdata

echo "traces"
runs temporal 22 -fprofile-generate -mllvm -pgo-temporal-instrumentation
llvm-profdata-22 merge --num-threads=1 temporal/100.profraw temporal/2000.profraw \
	temporal/30000.profraw -o temporal.profdata
same_text temporal temporal.profdata

# Correlation reads the program, which a build without libdw cannot do.
has_libdw || exit 0
for kind in generate instr-generate; do
	runs plain-$kind 22 -fprofile-$kind -mllvm -disable-vp
	for mode in debug-info binary; do
		name=$mode-$kind
		echo "-fprofile-$kind, correlated by $mode"
		runs $name 22 -g -fprofile-$kind -mllvm -disable-vp -mllvm -profile-correlate=$mode
		same_text $name plain-$kind --binary $name.exe
		expect_refusal 'name that program with --binary' top $name/100.profraw
		expect_refusal 'build id' top $name/100.profraw --binary plain-$kind.exe
	done
done

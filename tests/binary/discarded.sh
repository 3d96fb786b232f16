#!/usr/bin/env bash
# The line rows and inlined copies of a function that the linker discarded start at address 0. If
# the function is long, they overlap real code, and must not be taken for it.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang++-22 ld.lld-22
need_runtime clang++-22 -fmemory-profile

{
	echo 'char *volatile sink; volatile int v;'
	echo 'static inline void helper(int k) { if (v > k) v += k; v ^= k; }'
	echo 'extern "C" __attribute__((visibility("default"))) void live(int k) {'
	seq -f 'sink = new char[k + %g];' 10
	echo 'v++; }'
	echo 'void dead(void) {'
	seq -f 'helper(%g);' 300
	echo '}'
} >library.cpp
echo 'extern "C" void live(int); int main() { live(8); }' >main.cpp

for form in '-g -fuse-ld=lld-22' '-gdwarf-4' '-gdwarf-5 -gdwarf64' '-gdwarf-5'; do
	# shellcheck disable=SC2086 # the flags are words
	clang++-22 -O2 $form -fmemory-profile -fno-omit-frame-pointer -fPIC -shared \
		-fvisibility=hidden -ffunction-sections -Wl,--gc-sections,--build-id \
		library.cpp -o library.so
	[[ -e main ]] || clang++-22 -fmemory-profile main.cpp ./library.so -o main
	./main
	mv memprof.profraw.* raw
	"$pgoview" export --to text raw --binary library.so >yaml
	# Each of the ten allocations is on a line of its own, right below the function's first.
	grep -o 'LineOffset: [0-9]*' yaml | cut -d' ' -f2 | sort -nu | diff <(seq 10) -
	pass "$form"
done

# With this threshold every allocation is cold, and clang must find all ten in the profile.
"$pgoview" export --to indexed raw --binary library.so -o indexed
hints=$(clang++-22 -O2 -g -fPIC -fmemory-profile-use=indexed -S -emit-llvm library.cpp -o - \
	-mllvm -memprof-ave-lifetime-cold-threshold=0 -mllvm -optimize-hot-cold-new |
	grep -c 'call .*@_Znam12__hot_cold_t(.*, i8 1)')
((hints == 10)) || fail "clang applied $hints of 10 cold hints"
pass 'clang applies every hint'

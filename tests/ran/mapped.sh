#!/usr/bin/env bash
# With a coverage mapping, the trees count functions and lines as llvm-cov does.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang++-22 llvm-profdata-22 llvm-cov-22 python3
need_runtime clang++-22 -fprofile-instr-generate

mkdir include tests
cat >include/shapes.h <<'END'
namespace shapes {
template <class T> struct Box {
	static T clamp(T n)
	{
		if (n > 9)
			return 9;
		return n;
	}
};
inline int unused(int n)
{
	n *= 2;
	n += 1;
	return n;
}
int idle(int n) { return n > 1 ? (n > 2 ? 3 : 2) : 1; }
}
END
# The two programs have a `main` with one hash, and so with one record.
for program in first:'Box<int>::clamp(n) - 1' second:'Box<long>::clamp(n + 20) - 9'; do
	name=${program%%:*}
	printf '#include "shapes.h"\nint main(int n, char **) { return shapes::%s; }\n' \
		"${program#*:}" >"tests/$name.cpp"
	clang++-22 -fprofile-instr-generate -fcoverage-mapping -Iinclude "tests/$name.cpp" -o "$name"
	LLVM_PROFILE_FILE=$name.profraw "./$name"
done
llvm-profdata-22 merge ./*.profraw -o whole
llvm-profdata-22 merge -sparse ./*.profraw -o sparse
llvm-profdata-22 merge -sparse first.profraw -o half

for profile in whole sparse half; do
	python3 "$sources/tests/ran/compare_with_llvm_cov.py" "$pgoview" llvm-cov-22 $profile \
		first second || fail "$profile: the files differ from llvm-cov's"
done
pass 'each file has the functions and lines of llvm-cov'

both=(--binary first --binary second)
"$pgoview" tree --depth 1 sparse "${both[@]}" >scopes
grep -q ' 1/3 .* shapes$' scopes || fail "$(cat scopes)"
pass 'a namespace counts unused functions, and each template once'

"$pgoview" top --ran no sparse "${both[@]}" | grep -o 'shapes::.*' >missed
diff missed <(printf 'shapes::unused\nshapes::idle\n') || fail 'the order is not by lines'
pass 'the functions with most lines come first'

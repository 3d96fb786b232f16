#!/usr/bin/env bash
# With --binary, `names` marks the functions that it lacks, and suggests names from it.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need cc

cat >"$work/program.c" <<'END'
int _ZN3geo9perimeterEv(void) { return 1; }
int renamed(void) __asm__("helper.llvm.1");
int renamed(void) { return 2; }
int main(void) { return 0; }
END
cc -o "$work/program" "$work/program.c"
cat >"$work/profile" <<'END'
main:50:1
 1: 10 only_called:10
 2: only_inlined:40
  1: 40
helper.llvm.2:25:1
 1: 25
removed:15:1
 1: 15
_ZN3geo9peri:10:1
 1: 10
END

"$pgoview" names --binary "$work/program" --format csv "$work/profile" |
	cut -d, -f2-7,10 | tr -d '\r' >"$work/rows"
diff - "$work/rows" <<'END'
self,verdict,reason,offset,missing,name,suggestion
15,ok,,,true,removed,
10,broken,truncated,7,true,_ZN3geo9peri,_ZN3geo9perimeterEv
END

#!/bin/sh
# No real profile gets an error from `check`.
# Usage: corpus.sh PGOVIEW SHARED_DIR
set -eu
status=0
count=0
for file in "$2"/corpus/public/*.prof* "$2"/corpus/public/*.afdo "$2"/corpus/public/*.gcov; do
	case ${file##*/} in
	# These three were written by hand for LLVM's tests, with counts of up to 2^61.
	compat-v1.profdata | compat-v4.profdata | compat-v10.profdata) expected=1 ;;
	cuckoo-swift.profraw) expected=2 ;; # raw version 1, which pgoview does not read
	*) expected=0 ;;
	esac
	actual=0
	"$1" check "$file" >/dev/null 2>&1 || actual=$?
	count=$((count + 1))
	if [ $actual != $expected ]; then
		echo "not ok - check $file: exit status $actual, not $expected"
		status=1
	fi
done
echo "check: $count public profiles examined"
exit $status

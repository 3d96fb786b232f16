#!/bin/sh
# Checks that the source keeps to the layers that docs/architecture.md describes.
set -eu
cd "$(dirname "$0")/../.."

# A folder may include itself and the folders before it.
layers='src/base src/model src/names src/trees src/binary formats src/api src/kinds src/analysis
	src/compare ui/document ui/session ui/views ui/reports ui/export ui/browser ui/cli'
status=0

# expect_none RULE: report the lines of standard input as breaches of the rule.
expect_none() {
	if grep . >&2; then
		echo "not ok - $1"
		return 1
	fi
	echo "ok - $1"
}

sources() {
	find "$@" -name '*.[ch]' | sort
}

upward_includes() {
	allowed='src/pgoview.h'
	for layer in $layers; do
		allowed="$allowed|$layer/"
		sources "$layer" | xargs grep -Hn '^#include "' | grep -Ev "\"($allowed)" || :
	done
	sources src formats ui | grep -Ev "^($allowed)" || :
}

# Prints each source file that the local.mk nearest to it does not list.
unlisted_sources() {
	for file in $(sources src formats ui); do
		folder=${file%/*}
		until [ -f "$folder/local.mk" ] || [ "$folder" = "${folder%/*}" ]; do
			folder=${folder%/*}
		done
		grep -qF "%D%/${file#"$folder"/}" "$folder/local.mk" || echo "$file"
	done
}

upward_includes | expect_none 'each folder includes only the layers before it' || status=1
unlisted_sources | expect_none 'each local.mk lists its own folder' || status=1
sources src formats ui | xargs awk 'FNR == 1 && !/^\/\* / { print FILENAME }' |
	expect_none 'each source file opens with a comment about its job' || status=1
sources ui src/analysis | xargs grep -HnE 'DATA_(COUNTS|CS_COUNTS|SAMPLES|HEAP|TRACES)\b' |
	grep -v '^ui/cli/options.c:' |
	expect_none 'analyses and screens test traits, never the kind of data' || status=1
sources ui | xargs grep -l 'curses\.h' | grep -v '^ui/browser/terminal/' |
	expect_none 'only the terminal code calls curses' || status=1
exit $status

#!/bin/sh
# corpus.sh PGOVIEW SHARED_DIR [PART_OF_A_NAME...]: LLVM reads what pgoview makes of the corpus.
for tool in python3 llvm-profdata-22 llvm-profdata-14; do
	command -v $tool >/dev/null || { echo "skipped: there is no $tool"; exit 77; }
done
exec python3 -B "$(dirname "$0")/corpus.py" "$@"

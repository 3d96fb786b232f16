#!/bin/sh
# How well `names` judges real, labelled and damaged names.
# Usage: corpus.sh PGOVIEW [SHARED_DIR]
set -eu
here=$(dirname "$0")
python3 "$here/accuracy.py" "$@"
[ $# -lt 2 ] || python3 -B "$here/msvc_accuracy.py" "$1" "$2/corpus/names/msvc.txt"

#!/bin/sh
# How well `names` judges real, labelled and damaged names.
# Usage: corpus.sh PGOVIEW [SHARED_DIR]
exec python3 "$(dirname "$0")/accuracy.py" "$@"

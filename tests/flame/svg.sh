#!/usr/bin/env bash
# `export --to svg` draws the stacks that `export --to folded` lists, as well-formed, inert XML.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need python3
python3 "$sources/tests/flame/svg.py" "$pgoview" "$sources"

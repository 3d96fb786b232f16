#!/usr/bin/env bash
# Compressed profiles open as plain ones do, and archives as directories do.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"
need gzip xz zstd bzip2 tar zip

# damage FILE OFFSET: flip one byte, counting from the end.
damage() {
	local at=$(($(wc -c <"$1") - $2)) byte
	byte=$(od -An -tu1 -j $at -N 1 "$1")
	printf '%b' "\\0$(printf %o $((byte ^ 255)))" | dd of="$1" bs=1 seek=$at conv=notrunc status=none
}

mkdir d
for tool in gzip xz zstd bzip2; do
	$tool <"$raw" >d/run.$tool
	expect_count 100 spin export --to text d/run.$tool
	expect_count 100 spin export --to text - <d/run.$tool
	{ counters f 5 | $tool && printf '%s\n' f 1 1 6 | $tool; } >joined
	expect_count 11 f export --to text joined
	head -c -5 d/run.$tool >short
	expect_refusal 'cut short' top short
	cp d/run.$tool damaged
	damage damaged 40
	expect_refusal damaged top damaged
	$tool </dev/null >empty
	expect_refusal 'the file is empty' top empty
done
expect_count 400 spin export --to text d
pass each compression opens, and its damage is found

mkdir -p runs/below
cp "$raw" runs/a.profraw
xz <"$raw" >runs/below/b.profraw.xz
ln -s a.profraw runs/latest.profraw
echo 'Started at 12:30:45' >runs/log
: >runs/LOCK
tar czf runs/backup.tar.gz d
zip -qry runs.zip runs
ln runs/a.profraw runs/same.profraw
tar cf runs.tar runs
for tool in gzip xz zstd bzip2; do
	$tool <runs.tar >runs.tar.$tool
done
for archive in runs.*; do
	expect_count 200 spin export --to text "$archive"
	no_warning
done
expect_count 200 spin export --to text - <runs.zip
expect_count 900 spin merge --text runs.zip --weighted-input 3,runs.tar.xz "$raw"
pass an archive is merged like a directory

: >runs/died.profraw
tar cf died.tar runs
expect_refusal 'skipped file.*runs/died.profraw' export --to text died.tar
tar cf twice.tar runs/a.profraw
tar rf twice.tar runs/a.profraw
expect_count 100 spin export --lossy --to text twice.tar
said 'an earlier file of this name'
tar cf nested.tar runs.zip
expect_refusal 'holds no profiles; to open an archive in it, such as runs.zip' top nested.tar
tar cf one.tar -b 1 runs/a.profraw
head -c -1024 one.tar >short.tar
expect_refusal 'cut short' top short.tar
head -c 700 one.tar >short.tar
expect_refusal '^pgoview: short.tar: .*cut short' merge short.tar "$raw" -o out
damage runs.tar.gzip 6
expect_refusal 'damaged gzip data' top runs.tar.gzip
zip -q0 stored.zip runs/a.profraw
damage stored.zip 300
expect_refusal 'damaged' top stored.zip
pass what is wrong in an archive is reported

{ counters f 1 && head -c 30M /dev/zero | tr '\0' '\n'; } >blank
zstd <blank >blank.zst
cat blank.zst blank.zst blank.zst >large.zst
expect_refusal 'past the limit' top large.zst
for name in 1 2 3; do cp blank.zst $name.zst; done
zip -q large.zip ./?.zst
expect_refusal 'past the limit' export --to text large.zip
pass the limit on unpacked data covers a whole archive

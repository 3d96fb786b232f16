libcore_la_SOURCES += \
	src/names/audit/audit.c \
	src/names/audit/audit.h \
	src/names/audit/places.c \
	src/names/audit/places.h \
	src/names/audit/suggest.c \
	src/names/audit/suggest.h \
	src/names/catalog.c \
	src/names/catalog.h \
	src/names/forms.c \
	src/names/forms.h \
	src/names/grammar/grammar.h \
	src/names/grammar/itanium.c \
	src/names/grammar/itanium.h \
	src/names/grammar/itanium_expression.c \
	src/names/grammar/itanium_name.c \
	src/names/grammar/itanium_type.c \
	src/names/grammar/rust.c \
	src/names/grammar/scan.c \
	src/names/grammar/scan.h \
	src/names/labels.c \
	src/names/labels.h \
	src/names/lookup.c \
	src/names/lookup.h \
	src/names/parts.c \
	src/names/parts.h \
	src/names/pattern.c \
	src/names/pattern.h \
	src/names/suffix.c \
	src/names/symbols/bytes.h \
	src/names/symbols/demangle.c \
	src/names/symbols/demangle.h \
	src/names/symbols/shorten.c \
	src/names/symbols/shorten.h \
	src/names/symbols/verdict.c \
	src/names/symbols/verdict.h

libui_a_SOURCES += \
	ui/views/names/name_page.c \
	ui/views/names/name_page.h \
	ui/views/names/names.c

check_PROGRAMS += tests/names/forms_test tests/names/verdict_test
dist_check_SCRIPTS += tests/names/binary_test.sh
EXTRA_DIST += tests/names/accuracy.py tests/names/corpus.sh tests/names/valid-symbols.txt

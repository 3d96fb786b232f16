libreader_la_SOURCES += \
	%D%/file_prefix.c \
	%D%/forms.c \
	%D%/forms.h \
	%D%/grammar/grammar.h \
	%D%/grammar/itanium.c \
	%D%/grammar/itanium.h \
	%D%/grammar/itanium_expression.c \
	%D%/grammar/itanium_name.c \
	%D%/grammar/itanium_type.c \
	%D%/grammar/msvc.c \
	%D%/grammar/msvc.h \
	%D%/grammar/msvc_name.c \
	%D%/grammar/msvc_template.c \
	%D%/grammar/msvc_type.c \
	%D%/grammar/punycode.c \
	%D%/grammar/rust.c \
	%D%/grammar/scan.c \
	%D%/grammar/scan.h \
	%D%/parts.c \
	%D%/parts.h \
	%D%/scopes.c \
	%D%/scopes.h \
	%D%/suffix.c \
	%D%/symbols/bytes.h \
	%D%/symbols/d_cost.c \
	%D%/symbols/demangle.c \
	%D%/symbols/demangle.h \
	%D%/symbols/rust_legacy.c \
	%D%/symbols/shorten.c \
	%D%/symbols/shorten.h \
	%D%/symbols/shorten_rust.c

libcore_la_SOURCES += \
	%D%/catalog.c \
	%D%/catalog.h \
	%D%/external/demangler.c \
	%D%/external/demangler.h \
	%D%/external/filter.c \
	%D%/external/filter.h \
	%D%/labels.c \
	%D%/labels.h \
	%D%/lookup.c \
	%D%/lookup.h \
	%D%/pattern.c \
	%D%/pattern.h \
	%D%/symbols/verdict.c \
	%D%/symbols/verdict.h \
	%D%/symbols/words.c \
	%D%/symbols/words.h

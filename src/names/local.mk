libcore_la_SOURCES += \
	src/names/bytes.h \
	src/names/catalog.c \
	src/names/catalog.h \
	src/names/demangle.c \
	src/names/demangle.h \
	src/names/forms.c \
	src/names/forms.h \
	src/names/labels.c \
	src/names/labels.h \
	src/names/lookup.c \
	src/names/lookup.h \
	src/names/parts.c \
	src/names/parts.h \
	src/names/pattern.c \
	src/names/pattern.h \
	src/names/shorten.c \
	src/names/shorten.h

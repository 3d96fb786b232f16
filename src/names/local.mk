libcore_la_SOURCES += \
	src/names/catalog.h \
	src/names/labels.h \
	src/names/pattern.h

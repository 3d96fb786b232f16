libui_a_SOURCES += \
	%D%/columns.c \
	%D%/columns.h \
	%D%/flame/boxes.c \
	%D%/flame/boxes.h \
	%D%/flame/draw.c \
	%D%/flame/draw.h \
	%D%/flame/flame.c \
	%D%/guides.c \
	%D%/guides.h \
	%D%/list/branches.c \
	%D%/list/branches.h \
	%D%/list/report.c \
	%D%/list/report.h \
	%D%/list/tree.c \
	%D%/outline.c \
	%D%/outline.h \
	%D%/remarks.c \
	%D%/remarks.h \
	%D%/search.c \
	%D%/search.h \
	%D%/shown_tree.c \
	%D%/shown_tree.h

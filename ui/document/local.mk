libui_a_SOURCES += \
	%D%/cell_format.c \
	%D%/cell_format.h \
	%D%/document.c \
	%D%/document.h \
	%D%/figures.c \
	%D%/figures.h \
	%D%/grid.c \
	%D%/grid.h \
	%D%/grid_parts.c \
	%D%/grid_parts.h \
	%D%/json.c \
	%D%/json.h \
	%D%/line.c \
	%D%/line.h \
	%D%/link.h \
	%D%/name_text.c \
	%D%/name_text.h \
	%D%/order.c \
	%D%/order.h \
	%D%/progress.c \
	%D%/progress.h \
	%D%/row_labels.c \
	%D%/row_labels.h \
	%D%/source_text.c \
	%D%/source_text.h \
	%D%/table.c \
	%D%/table.h

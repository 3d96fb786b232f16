libcore_la_SOURCES += \
	%D%/call_graph.h \
	%D%/hot_paths.c \
	%D%/hot_paths.h \
	%D%/ranking.c \
	%D%/ranking.h \
	%D%/reach.c \
	%D%/reach.h \
	%D%/reshape.c \
	%D%/reshape.h \
	%D%/siblings.c \
	%D%/siblings.h \
	%D%/tree.c \
	%D%/tree.h \
	%D%/trie.c \
	%D%/trie.h

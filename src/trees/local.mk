libcore_la_SOURCES += \
	%D%/call_graph.h \
	%D%/calls/call_tree.c \
	%D%/calls/call_tree.h \
	%D%/calls/links.c \
	%D%/calls/plan.h \
	%D%/calls/routes.c \
	%D%/calls/visits.c \
	%D%/calls/weigh.c \
	%D%/heavy_roots.c \
	%D%/heavy_roots.h \
	%D%/hot_paths.c \
	%D%/hot_paths.h \
	%D%/ranking.c \
	%D%/ranking.h \
	%D%/reshape.c \
	%D%/reshape.h \
	%D%/siblings.c \
	%D%/siblings.h \
	%D%/tree.c \
	%D%/tree.h \
	%D%/trie.c \
	%D%/trie.h

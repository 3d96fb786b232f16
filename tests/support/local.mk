libtest_a_SOURCES += \
	%D%/run.c \
	%D%/screen.c \
	%D%/screen.h \
	%D%/test.c \
	%D%/test.h \
	%D%/words.h
EXTRA_DIST += %D%/script.sh %D%/tmux.sh

libcore_la_SOURCES += \
	%D%/call_sites.c \
	%D%/code_counts.c \
	%D%/code_counts.h \
	%D%/connect.c \
	%D%/constants.c \
	%D%/decoding.c \
	%D%/fit.c \
	%D%/flow.c \
	%D%/flow.h \
	%D%/forms.c \
	%D%/forms.h \
	%D%/increments.c \
	%D%/increments.h \
	%D%/known_functions.c \
	%D%/known_functions.h \
	%D%/linking.c \
	%D%/loops.c \
	%D%/model.c \
	%D%/model.h \
	%D%/modelling.c \
	%D%/modelling.h \
	%D%/networks.c \
	%D%/ops.h \
	%D%/outcomes.c \
	%D%/program.c \
	%D%/program.h \
	%D%/propagate.c \
	%D%/results.c \
	%D%/solve.c \
	%D%/solver.h \
	%D%/trace_increments.c \
	%D%/unwind.c \
	%D%/unwind.h \
	%D%/updates.c

if HAVE_CAPSTONE
libcore_la_SOURCES += \
	%D%/capstone/decoder.c \
	%D%/capstone/translate.h \
	%D%/capstone/x86_64.c \
	%D%/capstone/x86_64.h \
	%D%/capstone/x86_64_vectors.c
else
libcore_la_SOURCES += \
	%D%/without_capstone.c
endif

libcore_la_SOURCES += \
	%D%/code_counts.c \
	%D%/code_counts.h \
	%D%/decoding.c \
	%D%/equations/builder.c \
	%D%/equations/builder.h \
	%D%/equations/call_sites.c \
	%D%/equations/counter_updates.c \
	%D%/equations/increments.c \
	%D%/equations/increments.h \
	%D%/equations/split_by_value.c \
	%D%/equations/system.c \
	%D%/equations/system.h \
	%D%/equations/trace_increments.c \
	%D%/equations/whole_program.c \
	%D%/flow/constants.c \
	%D%/flow/flow.c \
	%D%/flow/flow.h \
	%D%/flow/linear_form.c \
	%D%/flow/linear_form.h \
	%D%/flow/loops.c \
	%D%/flow/signature.c \
	%D%/flow/signature.h \
	%D%/join.c \
	%D%/join.h \
	%D%/known_functions.c \
	%D%/known_functions.h \
	%D%/ops.h \
	%D%/program.c \
	%D%/program.h \
	%D%/results.c \
	%D%/solver/flow_conservation.c \
	%D%/solver/propagate.c \
	%D%/solver/proportional_fitting.c \
	%D%/solver/reachability.c \
	%D%/solver/solver.c \
	%D%/solver/solver.h \
	%D%/stubs.c \
	%D%/stubs.h \
	%D%/unrecorded_targets.c \
	%D%/unrecorded_targets.h \
	%D%/unwind.c \
	%D%/unwind.h

if HAVE_CAPSTONE
libcore_la_SOURCES += \
	%D%/capstone/aarch64.c \
	%D%/capstone/aarch64.h \
	%D%/capstone/aarch64_memory.c \
	%D%/capstone/aarch64_vectors.c \
	%D%/capstone/decoder.c \
	%D%/capstone/translate.h \
	%D%/capstone/x86_64.c \
	%D%/capstone/x86_64.h \
	%D%/capstone/x86_64_vectors.c
else
libcore_la_SOURCES += \
	%D%/without_capstone.c
endif

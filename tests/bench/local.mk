# PARTS narrows it. LARGE and SMALL are folders that MAKE_LARGE has already filled, with 1,000,000
# and 100,000 functions. BENCH_FLAGS takes the other options of `bench.py --help`.
MAKE_LARGE = $(srcdir)/../shared/tools/make-large
EXTRA_DIST += \
	%D%/bench.py \
	%D%/hashed_names.py \
	%D%/inputs.py \
	%D%/keys.py \
	%D%/measure.py \
	%D%/scale.py \
	%D%/shared-trunk.profdata.xz \
	%D%/terminal.py

bench: pgoview
	python3 -B $(srcdir)/%D%/bench.py ./pgoview --work bench --generator '$(MAKE_LARGE)' \
		--large '$(LARGE)' --small '$(SMALL)' $(BENCH_FLAGS) $(PARTS)

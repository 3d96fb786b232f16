dist_man_MANS = \
	%D%/pgoview.1 \
	%D%/pgoview-allocs.1 \
	%D%/pgoview-calls.1 \
	%D%/pgoview-check.1 \
	%D%/pgoview-diff.1 \
	%D%/pgoview-export.1 \
	%D%/pgoview-info.1 \
	%D%/pgoview-lines.1 \
	%D%/pgoview-merge.1 \
	%D%/pgoview-names.1 \
	%D%/pgoview-show.1 \
	%D%/pgoview-top.1 \
	%D%/pgoview-traces.1 \
	%D%/pgoview-tree.1 \
	%D%/libpgoview.3 \
	%D%/pgoview-formats.7 \
	%D%/pgoview-patterns.7 \
	%D%/pgoview-program.7 \
	%D%/pgoview-reports.7 \
	%D%/pgoview-weights.7

check_PROGRAMS += %D%/browser_test %D%/habits_test %D%/random_keys_test %D%/report_test \
	%D%/text_test
dist_check_SCRIPTS += %D%/busy.sh %D%/habits.sh %D%/long_report.sh %D%/shrinking_input.sh \
	%D%/stopping.sh %D%/terminal.sh

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/editor.sh
endif

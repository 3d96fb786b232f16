check_PROGRAMS += %D%/browser_test %D%/random_keys_test %D%/report_test %D%/text_test
dist_check_SCRIPTS += %D%/terminal.sh

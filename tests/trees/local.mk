check_PROGRAMS += %D%/abridged_test %D%/property_test %D%/summary_test %D%/tabs_test

check_PROGRAMS += %D%/property_test %D%/summary_test %D%/tabs_test

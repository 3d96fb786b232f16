check_PROGRAMS += %D%/property_test %D%/views_test

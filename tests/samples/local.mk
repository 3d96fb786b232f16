check_PROGRAMS += %D%/export_test %D%/read_test %D%/round_trip_test

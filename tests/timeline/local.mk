check_PROGRAMS += %D%/timeline_test
dist_check_SCRIPTS += %D%/order_lld.sh

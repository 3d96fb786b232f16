dist_check_SCRIPTS += %D%/check.sh

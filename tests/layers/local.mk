EXTRA_DIST += %D%/check.sh

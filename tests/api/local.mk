check_PROGRAMS += %D%/api_test
EXTRA_DIST += %D%/install.sh

installcheck-local:
	$(srcdir)/%D%/install.sh '$(prefix)'

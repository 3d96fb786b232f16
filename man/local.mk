dist_man_MANS = man/libpgoview.3 man/pgoview.1
EXTRA_DIST += completions/pgoview.bash docs

zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = completions/_pgoview
fishdir = $(datadir)/fish/vendor_completions.d
dist_fish_DATA = completions/pgoview.fish

# Bash finds a completion by the command's own name.
bashdir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashdir)'
	$(INSTALL_DATA) $(srcdir)/completions/pgoview.bash '$(DESTDIR)$(bashdir)/pgoview'
uninstall-local:
	rm -f '$(DESTDIR)$(bashdir)/pgoview'

check_PROGRAMS += tests/manual/manual_test
dist_check_SCRIPTS += tests/manual/completion_test.sh

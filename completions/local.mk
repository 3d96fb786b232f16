EXTRA_DIST += %D%/pgoview.bash

zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = %D%/_pgoview
fishdir = $(datadir)/fish/vendor_completions.d
dist_fish_DATA = %D%/pgoview.fish

# Bash finds a completion by the command's own name.
bashdir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashdir)'
	$(INSTALL_DATA) $(srcdir)/%D%/pgoview.bash '$(DESTDIR)$(bashdir)/pgoview'
uninstall-local:
	rm -f '$(DESTDIR)$(bashdir)/pgoview'

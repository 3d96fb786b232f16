bin_PROGRAMS += pgoview
pgoview_SOURCES = ui/main.c
pgoview_LDADD = libui.a libcore.la $(UI_LIBS)

libcore_la_SOURCES += \
	src/analysis/census.c \
	src/analysis/census.h \
	src/analysis/tally.c \
	src/analysis/tally.h

libui_a_SOURCES += \
	ui/actions.h \
	ui/browser/actions/actions.h \
	ui/browser/actions/hand_over.c \
	ui/browser/actions/help.c \
	ui/browser/actions/navigate.c \
	ui/browser/actions/profiles.c \
	ui/browser/actions/query.c \
	ui/browser/actions/write.c \
	ui/browser/browser.c \
	ui/browser/browser.h \
	ui/browser/dispatch.c \
	ui/browser/dispatch.h \
	ui/browser/draw/bars.c \
	ui/browser/draw/bars.h \
	ui/browser/draw/flow.c \
	ui/browser/draw/flow.h \
	ui/browser/draw/frame.c \
	ui/browser/draw/frame.h \
	ui/browser/draw/pane.c \
	ui/browser/draw/pane.h \
	ui/browser/prompt/paths.c \
	ui/browser/prompt/paths.h \
	ui/browser/prompt/prompt.c \
	ui/browser/prompt/prompt.h \
	ui/browser/tabs.c \
	ui/browser/tabs.h \
	ui/browser/terminal/keys.c \
	ui/browser/terminal/keys.h \
	ui/browser/terminal/palette.c \
	ui/browser/terminal/palette.h \
	ui/browser/terminal/terminal.c \
	ui/browser/terminal/terminal.h \
	ui/browser/work.c \
	ui/browser/work.h \
	ui/cli/commands.c \
	ui/cli/commands.h \
	ui/cli/help.c \
	ui/cli/option_table.c \
	ui/cli/option_table.h \
	ui/cli/options.c \
	ui/cli/options.h \
	ui/cli/run.c \
	ui/cli/run.h \
	ui/cli/stderr.c \
	ui/cli/stderr.h \
	ui/document/document.c \
	ui/document/document.h \
	ui/document/figures.c \
	ui/document/figures.h \
	ui/document/grid.c \
	ui/document/grid.h \
	ui/document/json.c \
	ui/document/json.h \
	ui/document/line.c \
	ui/document/line.h \
	ui/document/look.c \
	ui/document/look.h \
	ui/document/name_text.c \
	ui/document/name_text.h \
	ui/document/order.c \
	ui/document/order.h \
	ui/document/row_labels.c \
	ui/document/row_labels.h \
	ui/document/table.c \
	ui/document/table.h \
	ui/progress.c \
	ui/progress.h \
	ui/reports/csv.c \
	ui/reports/fields.c \
	ui/reports/fields.h \
	ui/reports/json_report.c \
	ui/reports/print.c \
	ui/reports/print.h \
	ui/reports/report.h \
	ui/reports/text.c \
	ui/session.c \
	ui/session.h \
	ui/settings.h \
	ui/view.c \
	ui/view.h \
	ui/views/functions/functions.c \
	ui/views/info/flags.c \
	ui/views/info/info.c \
	ui/views/info/info.h \
	ui/views/info/totals.c \
	ui/views/views.h

libtest_a_SOURCES += \
	tests/support/run.c \
	tests/support/screen.c \
	tests/support/screen.h \
	tests/support/words.h

check_PROGRAMS += \
	tests/ui/browser_test \
	tests/ui/random_keys_test \
	tests/ui/report_test \
	tests/ui/text_test

dist_check_SCRIPTS += \
	tests/ui/terminal.sh

EXTRA_DIST += tests/screens

libui_a_SOURCES += \
	ui/actions.h \
	ui/session.h \
	ui/settings.h \
	ui/view.h \
	ui/document/document.h \
	ui/document/figures.h \
	ui/document/json.h \
	ui/document/line.h \
	ui/document/name_text.h \
	ui/document/table.h \
	ui/views/views.h

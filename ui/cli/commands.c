#include "ui/cli/commands.h"

#include "ui/views/views.h"

const struct command commands[COMMANDS] = {
	[COMMAND_TOP] = { "top", "PROFILE", "the heaviest functions", &functions_view },
	[COMMAND_TREE] = { "tree", "[BASE] PROFILE", "inlined frames, call stacks or scopes",
			   &tree_view, &tree_view },
	[COMMAND_SHOW] = { "show", "[BASE] PROFILE FUNCTION",
			   "all that is known about one function", &function_page,
			   &paired_function_page },
	[COMMAND_ALLOCS] = { "allocs", "[BASE] PROFILE", "heap allocation contexts", &heap_view,
			     &paired_heap_view },
	[COMMAND_TRACES] = { "traces", "[BASE] PROFILE", "functions in first-call order",
			     &timeline_view, &paired_timeline_view },
	[COMMAND_NAMES] = { "names", "PROFILE", "badly mangled names", &names_view },
	[COMMAND_INFO] = { "info", "[BASE] PROFILE", "format, totals, cutoffs and warnings",
			   &info_view, &info_view },
	[COMMAND_DIFF] = { "diff", "BASE NEW", "how the functions changed", NULL,
			   &paired_functions_view },
	[COMMAND_EXPORT] = { "export", "--to FORMAT PROFILE", "write it in another format" },
	[COMMAND_BROWSE] = { "", "[BASE] PROFILE", "browse one profile, or two side by side",
			     &functions_view, &paired_functions_view },
};

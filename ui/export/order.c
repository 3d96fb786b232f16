/* Writes one symbol on each line, as lld's --symbol-ordering-file reads it. */
#include "ui/export/writers.h"

#include "src/analysis/timeline/link_order.h"
#include "ui/document/figures.h"

/* The linker trims each line and skips comments, and there is no way to quote. */
static bool linker_can_read(struct text symbol)
{
	if (!symbol.len || symbol.at[0] == '#' || symbol.at[0] == ' ' ||
	    symbol.at[symbol.len - 1] == ' ')
		return false;
	for (size_t i = 0; i < symbol.len; i++)
		if ((unsigned char)symbol.at[i] < ' ')
			return false;
	return true;
}

static bool note_missing_functions(struct output *output, struct study *study)
{
	const struct check *check =
		study_data(study)->binary ? study_check(study, output->job) : NULL;
	const struct finding *missing =
		check ? findings_find(&check->findings, MISSING_FROM_TRACES) : NULL;

	if (missing)
		output_note(output, "%s", missing->message.at);
	return job_ok(output->job);
}

bool export_order(struct output *output, struct study *study, const struct settings *settings)
{
	struct link_order order = { 0 };
	size_t unreadable = 0;
	bool ok = link_order_build(&order, study, export_limit(settings), output->job);

	for (name_id id = 0; ok && id < names_count(&order.symbols); id++) {
		struct text symbol = names_text(&order.symbols, id);

		if (linker_can_read(symbol)) {
			buffer_add(&output->bytes, symbol);
			buffer_byte(&output->bytes, '\n');
		} else {
			unreadable++;
		}
	}
	if (order.unnamed)
		output_note(output, "left out %zu function%s with no name in the file",
			    order.unnamed, plural(order.unnamed));
	if (unreadable)
		output_note(output, "left out %zu name%s that an order file cannot hold",
			    unreadable, plural(unreadable));
	names_free(&order.symbols);
	return ok && note_missing_functions(output, study) &&
	       buffer_ok(&output->bytes, output->job);
}

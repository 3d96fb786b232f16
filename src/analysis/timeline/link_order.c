/* Lists the traced functions as linker symbols, in start-up order. */
#include "src/analysis/timeline/link_order.h"

#include "src/analysis/timeline/timeline.h"
#include "src/names/parts.h"

static struct text linker_symbol(struct text name)
{
	struct text file = name_file(name);

	if (file.at)
		name = text_from(name, (size_t)(file.at - name.at) + file.len + 1);
	return text_starts_with(name, TEXT("\1")) ? text_from(name, 1) : name;
}

bool link_order_build(struct link_order *order, struct study *study, size_t limit, struct job *job)
{
	const struct pgo_profile *profile = study_profile(study);
	const struct matches *matches = study_matches(study, job);
	struct timeline timeline = { 0 };
	bool ok = matches && timeline_build(&timeline, profile, job);

	for (size_t i = 0; ok && i < timeline.functions.len && names_count(&order->symbols) < limit;
	     i++) {
		name_id id = timeline.functions.at[i].name;
		struct text name = names_text(&profile->names, id);

		if (!matches_keep(matches, id))
			continue;
		if (!name.at)
			order->unnamed++;
		else
			ok = job_tick(job, "Ordering symbols", i, timeline.functions.len) &&
			     names_intern(&order->symbols, linker_symbol(name), job) != NONE;
	}
	timeline_free(&timeline);
	return ok;
}

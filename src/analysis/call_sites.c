/* Adds up the calls of a call graph by their sites, and finds the source lines of those. */
#include "src/analysis/call_sites.h"

#include "src/binary/source.h"

static struct call_site site_of(const struct tree *frames, const struct graph_call *call)
{
	struct call_site site = { *call, NONE, NONE };

	if (call->from == NONE)
		return site;

	const struct node *node = &frames->nodes.at[call->from];

	site.caller = node->name;
	while (node->parent != NONE && (node->flags & NODE_INLINED))
		node = &frames->nodes.at[node->parent];
	site.host = node->name;
	return site;
}

static bool same_site(const struct call_site *a, const struct call_site *b)
{
	return a->caller == b->caller && a->host == b->host && a->call.callee == b->call.callee &&
	       location_key(a->call.site) == location_key(b->call.site) &&
	       a->call.how == b->call.how && a->call.line == b->call.line &&
	       a->call.file == b->call.file && !((a->call.flags ^ b->call.flags) & CALL_FOREIGN);
}

/* A sum is exact only if all its parts are. */
static void add_count(struct graph_call *sum, const struct graph_call *call)
{
	sum->count = saturating_add(sum->count, call->count);
	sum->flags |= call->flags & CALL_HAS_COUNT;
	sum->flags &= call->flags | ~CALL_EXACT;
}

static bool add_site(struct call_sites *sites, struct index *index, struct call_site site)
{
	uint32_t hash =
		hash_pair(((uint64_t)site.caller << 32 | site.host) + site.call.line,
			  location_key(site.call.site) * 31 + ((uint64_t)site.call.callee << 16));
	struct index_probe probe = index_probe(index, hash);

	for (uint32_t id; (id = index_next(index, &probe)) != NONE;) {
		if (same_site(&sites->rows.at[id], &site)) {
			add_count(&sites->rows.at[id].call, &site.call);
			return true;
		}
	}
	return vec_push(&sites->rows, site) &&
	       index_add(index, hash, (uint32_t)sites->rows.len - 1);
}

/* A profile gives a line as an offset from the function's first, which only the binary knows. */
static bool locate(struct call_sites *sites, struct call_site *site, const struct data_set *set,
		   struct job *job)
{
	struct source_place place = { 0 };

	if (site->call.line) {
		place.file = names_text(&sites->graph->strings, site->call.file);
	} else if (set->binary && (set->traits & TRAIT_LINES) && site->caller != NONE &&
		   (site->call.flags & CALL_HAS_SITE)) {
		struct text name = names_text(&set->profile->names, site->caller);

		if (name.at && !binary_find_function(set->binary, name, &place, job))
			return false;
		if (place.file.at && place.line)
			site->call.line = source_line_of(place, site->call.site);
	}
	return !site->call.line ||
	       (site->call.file = names_intern(&sites->files, place.file, job)) != NONE;
}

/* A callee that the profile does not name needs a catalog of its own to be demangled. */
static bool catalog_foreign_callees(struct call_sites *sites, struct job *job)
{
	for (size_t i = 0; i < sites->rows.len; i++) {
		struct graph_call *call = &sites->rows.at[i].call;

		if (!(call->flags & CALL_FOREIGN))
			continue;
		call->callee = names_intern(&sites->symbols,
					    names_text(&sites->graph->strings, call->callee), job);
		if (call->callee == NONE)
			return false;
	}
	return (sites->symbol_catalog = catalog_new(&sites->symbols, job));
}

bool call_sites_list(struct call_sites *sites, const struct call_graph *graph,
		     const struct data_set *set, struct job *job)
{
	struct index index = { 0 };
	bool ok = index_reserve(&index, graph->calls.len) || job_no_memory(job);

	sites->graph = graph;
	for (size_t i = 0; ok && i < graph->calls.len; i++)
		ok = (add_site(sites, &index, site_of(graph->frames, &graph->calls.at[i])) ||
		      job_no_memory(job)) &&
		     job_tick(job, "Listing call sites", i, graph->calls.len);
	index_free(&index);
	for (size_t i = 0; ok && i < sites->rows.len; i++)
		ok = locate(sites, &sites->rows.at[i], set, job) &&
		     job_tick(job, "Finding lines", i, sites->rows.len);
	return ok && catalog_foreign_callees(sites, job);
}

void call_sites_free(struct call_sites *sites)
{
	vec_free(&sites->rows);
	names_free(&sites->files);
	catalog_free(sites->symbol_catalog);
	names_free(&sites->symbols);
	sites->symbol_catalog = NULL;
	sites->graph = NULL;
}

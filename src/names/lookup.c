/* Looks a typed name up by trying each way of matching it, from the cheapest to the loosest. */
#include "src/names/lookup.h"

#include "src/names/parts.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/shorten.h"

struct search {
	struct catalog *catalog;
	struct names *names;
	struct text typed;
	uint64_t guid;
	struct buffer *scratch;
};

static bool matches_raw(const struct search *search, name_id id)
{
	struct text raw = names_text(search->names, id);

	return raw.at ? text_equal(raw, search->typed)
		      : names_guid(search->names, id) == search->guid;
}

static bool matches_guid(const struct search *search, name_id id)
{
	return names_guid(search->names, id) == search->guid;
}

static bool matches_short(const struct search *search, name_id id)
{
	struct text raw = names_text(search->names, id);
	struct text shown = catalog_display(search->catalog, id, NAME_SHORT);

	return text_equal(shown, search->typed) ||
	       text_equal(with_impls_reduced(shown, IMPL_TYPE, search->scratch), search->typed) ||
	       (has_part(raw, search->typed) && text_equal(name_split(raw).symbol, search->typed));
}

static bool matches_full(const struct search *search, name_id id)
{
	struct text raw = names_text(search->names, id);
	struct text full = catalog_display(search->catalog, id, NAME_FULL);

	if (!raw.at || !text_ends_with(full, search->typed))
		return false;

	struct text file = name_file(raw);

	return full.len == search->typed.len ||
	       (file.at && full.len == file.len + 1 + search->typed.len);
}

static bool ends_with_scopes(struct text shown, struct text typed)
{
	return text_ends_with(shown, typed) &&
	       text_ends_with(text_slice(shown, 0, shown.len - typed.len), TEXT("::"));
}

static bool matches_last_scopes(const struct search *search, name_id id)
{
	struct text shown = catalog_display(search->catalog, id, NAME_SHORT);

	return ends_with_scopes(shown, search->typed) ||
	       ends_with_scopes(with_impls_reduced(shown, IMPL_TYPE, search->scratch),
				search->typed) ||
	       ends_with_scopes(with_impls_reduced(shown, IMPL_TRAIT, search->scratch),
				search->typed);
}

/* Add the names that match, unless an earlier step has found some. */
static bool collect(const struct search *search, bool (*matches)(const struct search *, name_id),
		    name_list *found, struct job *job)
{
	size_t count = found->len ? 0 : names_count(search->names);

	for (name_id id = 0; id < count; id++) {
		if (!job_tick(job, "Looking for the name", id, count))
			return false;
		if (matches(search, id) && !vec_push(found, id))
			return job_no_memory(job);
	}
	return true;
}

static bool parse_guid(struct text typed, uint64_t *guid)
{
	bool hex = text_starts_with(typed, TEXT("0x"));
	struct text digits = text_from(typed, hex ? 2 : 0);
	unsigned base = hex ? 16 : 10;
	uint64_t value = 0;

	for (size_t i = 0; i < digits.len; i++) {
		int byte = byte_at(digits, i);

		if (!is_digit(byte) && !(hex && is_one_of(byte, "abcdefABCDEF")))
			return false;

		unsigned digit = (unsigned)(is_digit(byte) ? byte - '0' : (byte | ' ') - 'a' + 10);

		if (value > (UINT64_MAX - digit) / base)
			return false;
		value = value * base + digit;
	}
	*guid = value;
	return digits.len;
}

static bool try_each_way(struct search search, name_list *found, struct job *job)
{
	struct catalog *catalog = search.catalog;
	struct text typed = search.typed;
	bool may_be_full = text_find(typed, '(') < typed.len || text_find(typed, '<') < typed.len;

	if (!collect(&search, matches_raw, found, job))
		return false;
	if (found->len || !typed.len)
		return true;
	if (parse_guid(typed, &search.guid))
		return names_index_guids(search.names, job) &&
		       collect(&search, matches_guid, found, job);
	if (!catalog_fill(catalog, NAME_SHORT, job) || !collect(&search, matches_short, found, job))
		return false;
	if (!found->len && may_be_full &&
	    (!catalog_fill(catalog, NAME_FULL, job) || !collect(&search, matches_full, found, job)))
		return false;
	return collect(&search, matches_last_scopes, found, job);
}

bool catalog_lookup(struct catalog *catalog, struct text typed, name_list *found, struct job *job)
{
	struct buffer scratch = { 0 };
	struct search search = { catalog, catalog_names(catalog), typed, guid_of(typed), &scratch };
	bool ok = try_each_way(search, found, job) && buffer_ok(&scratch, job);

	buffer_free(&scratch);
	return ok;
}

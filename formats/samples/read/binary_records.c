/* Reads the records of a binary sample profile. */
#include "formats/samples/read/binary_parts.h"

enum {
	BLOCK_SAMPLES = 0, /* the kind of a composite frame's block that holds its lines */
	STRIDE = 4 << 20,  /* bytes read before their mapped pages are released */
};

static bool read_lines(struct record_reader *r, struct cursor *c)
{
	struct sample_builder *b = &r->builder;

	b->set->frames.at[vec_last(&b->open)->frame].total = cursor_uleb(c);
	for (size_t lines = cursor_uleb_count(c, 4, "lines"); lines && cursor_ok(c); lines--) {
		struct location location = read_location(c);

		if (!builder_line(b, location, cursor_uleb(c)))
			return false;
		for (size_t targets = cursor_uleb_count(c, 2, "call targets"); targets; targets--) {
			name_id name;

			if (!read_name(r, c, &name) || !builder_call(b, name, cursor_uleb(c)))
				return false;
		}
	}
	return cursor_ok(c);
}

/* A composite frame is a list of typed blocks, of which unknown ones may be skipped. */
static bool read_blocks(struct record_reader *r, struct cursor *c)
{
	bool seen = false;

	for (size_t blocks = cursor_uleb_count(c, 2, "blocks"); blocks && cursor_ok(c); blocks--) {
		uint64_t kind = cursor_uleb(c);
		struct cursor block = cursor_take(c, cursor_uleb(c), c->part);

		if (kind != BLOCK_SAMPLES)
			continue;
		if (r->builder.open.len == 1)
			vec_last(&r->builder.set->records)->head = cursor_uleb(&block);
		if (!read_lines(r, &block))
			return false;
		if (seen || cursor_left(&block))
			return cursor_fail(&block, PGO_ERR_MALFORMED,
					   "damaged: a block of samples is repeated or too long");
		seen = true;
	}
	return cursor_ok(c);
}

static bool read_vtables(struct record_reader *r, struct cursor *c)
{
	for (size_t sites = cursor_uleb_count(c, 3, "vtable sites"); sites && cursor_ok(c);
	     sites--) {
		struct location location = read_location(c);

		for (size_t vtables = cursor_uleb_count(c, 2, "vtables"); vtables; vtables--) {
			name_id name;

			if (!read_name(r, c, &name) ||
			    !builder_vtable(&r->builder, location, name, cursor_uleb(c)))
				return false;
		}
	}
	return cursor_ok(c);
}

static bool read_frame(struct record_reader *r, struct cursor *c, bool composite)
{
	struct sample_builder *b = &r->builder;

	if (nests_too_deep(b))
		return cursor_fail(c, PGO_ERR_LIMIT, TOO_DEEP);
	if (b->set->frames.len % 0x2000 == 0 &&
	    !job_step(c->job, "Reading", cursor_offset(c), cursor_offset(c) + cursor_left(c)))
		return false;
	if (!(composite ? read_blocks(r, c) : read_lines(r, c)))
		return false;
	for (size_t children = cursor_uleb_count(c, 5, "inlined frames"); children; children--) {
		struct location site = read_location(c);
		name_id name;

		if (!read_name(r, c, &name) || !builder_inline(b, site, name, 0) ||
		    !read_frame(r, c, composite))
			return false;
	}
	if (r->vtables && !read_vtables(r, c))
		return false;
	builder_close_to(b, b->open.len - 1);
	return cursor_ok(c);
}

bool read_records(struct record_reader *r, struct cursor *c, bool composite)
{
	for (const uint8_t *kept = c->at; cursor_left(c); r->records_read++) {
		if (c->at - kept > STRIDE) {
			profile_drop_pages(r->input->profile,
					   (struct text){ (const char *)kept, STRIDE });
			kept += STRIDE;
		}

		uint64_t head = composite ? 0 : cursor_uleb(c);
		struct record_key key;

		if (!read_record_key(r, c, &key) || !builder_record(&r->builder, key, head, 0) ||
		    !read_frame(r, c, composite))
			return false;
	}
	return cursor_ok(c);
}

/* Writes a frame tree as folded stacks, the input format of flame graph tools. */
#include "formats/viewers/viewers.h"
#include "src/base/bitset.h"
#include "src/base/escape.h"

struct step {
	uint32_t end;      /* the `end` of its node */
	size_t path_start; /* where its part of the path begins */
};

static void put_frame(struct buffer *path, struct text name)
{
	for (size_t end; (end = text_find(name, ';')) < name.len; name = text_from(name, end + 1)) {
		escape_bytes(path, text_slice(name, 0, end), true);
		buffer_add(path, TEXT("\\x3b"));
	}
	escape_bytes(path, name, true);
}

/* Escape a leading '#', which would start a comment, and the space before a final number, which
 * would be taken for the second count of a differential graph. */
static void put_path(struct buffer *out, struct text path)
{
	size_t word = path.len;

	while (word && strchr("0123456789.", path.at[word - 1]))
		word--;
	if (path.at[0] == '#' || path.at[0] == ' ') {
		buffer_printf(out, "\\x%02x", path.at[0]);
		path = text_from(path, 1);
		word -= word > 0;
	}
	if (word && path.at[word - 1] == ' ') {
		buffer_add(out, text_slice(path, 0, word - 1));
		buffer_add(out, TEXT("\\x20"));
		path = text_from(path, word);
	}
	buffer_add(out, path);
}

bool write_folded(struct output *output, const struct stacks *stacks)
{
	const struct tree *tree = stacks->tree;
	struct buffer path = { 0 };
	VEC(struct step) steps = { 0 };

	for (uint32_t i = 0; i < tree_size(tree);) {
		const struct node *node = &tree->nodes.at[i];

		if (!node->total) {
			i = node->end;
			continue;
		}
		for (; steps.len && vec_last(&steps)->end <= i; steps.len--)
			path.len = vec_last(&steps)->path_start;
		if (!vec_push(&steps, (struct step){ node->end, path.len }))
			path.failed = true;
		if (node->parent != NONE)
			buffer_byte(&path, ';');
		put_frame(&path, stack_frame_name(stacks, node));
		if (!buffer_ok(&path, output->job) ||
		    !job_tick(output->job, "Writing", i, tree_size(tree)))
			break;
		if (bitset_has(stacks->chosen, i++)) {
			put_path(&output->bytes, buffer_text(&path));
			buffer_byte(&output->bytes, ' ');
			buffer_decimal(&output->bytes, node->self);
			buffer_byte(&output->bytes, '\n');
		}
	}
	buffer_free(&path);
	vec_free(&steps);
	return job_ok(output->job) && buffer_ok(&output->bytes, output->job);
}

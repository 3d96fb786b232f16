#include "src/analysis/heap/measures.h"
#include "src/compare/heap_contexts.h"
#include "tests/heap/random_heap.h"

static struct job job;

static enum heap_class class_of(uint64_t blocks, uint64_t lifetime, uint64_t density,
				struct heap_thresholds thresholds)
{
	const uint64_t packed[] = { HEAP_CLASS_FIELDS, blocks, lifetime, density };

	return heap_judge(packed, &thresholds).kind;
}

/* Densities are stored in hundredths and lifetimes in milliseconds, summed over the blocks. */
static void classes_are_right_on_both_sides_of_each_threshold(void **state)
{
	const struct heap_thresholds llvm = LLVM_HEAP_THRESHOLDS, own = { 2, 1.5F, 30 };
	const uint64_t without_density[] = {
		HEAP_BIT(HEAP_ALLOC_COUNT) | HEAP_BIT(HEAP_TOTAL_LIFETIME), 1, 900000
	};

	assert_int_equal(class_of(10, 2000000, 49, llvm), CLASS_COLD);
	assert_int_equal(class_of(10, 2000000, 50, llvm), CLASS_NOT_COLD);
	assert_int_equal(class_of(10, 1999999, 49, llvm), CLASS_NOT_COLD);
	assert_int_equal(class_of(10, 1, 1000000, llvm), CLASS_NOT_COLD);
	assert_int_equal(class_of(10, 1, 1000010, llvm), CLASS_HOT);
	assert_int_equal(class_of(1, 1500, 199, own), CLASS_COLD);
	assert_int_equal(class_of(1, 1500, 200, own), CLASS_NOT_COLD);
	assert_int_equal(class_of(1, 1499, 199, own), CLASS_NOT_COLD);
	assert_int_equal(class_of(1, 0, 3000, own), CLASS_NOT_COLD);
	assert_int_equal(class_of(1, 0, 3001, own), CLASS_HOT);
	/* A float cannot tell this mean from 200 s, so the compiler calls it cold. */
	assert_int_equal(class_of(1000, 199999999, 0, llvm), CLASS_COLD);
	assert_int_equal(class_of(0, 2000000, 0, llvm), CLASS_NOT_COLD);
	assert_int_equal(heap_judge(without_density, &llvm).kind, CLASS_UNKNOWN);
}

static unsigned common_depth(const struct random_context *a, const struct random_context *b)
{
	unsigned depth = 0;

	while (depth < MIN(a->depth, b->depth) && a->frames[depth] == b->frames[depth])
		depth++;
	return depth;
}

static unsigned chain_depth(const struct random_context *context)
{
	unsigned depth = 1;

	while (depth < context->depth && context->frames[depth - 1] % 2)
		depth++;
	return depth;
}

static bool same_site(const struct random_context *a, const struct random_context *b)
{
	return chain_depth(a) == chain_depth(b) && common_depth(a, b) >= chain_depth(a);
}

static struct study *study_of(struct pgo_profile *profile)
{
	struct study *study = study_new(profile, NULL, &job);

	require(study &&
		study_ask(study, &(struct query){ DATA_HEAP, .thresholds = LLVM_HEAP_THRESHOLDS },
			  &job));
	return study;
}

static void check_context(const struct random_heap *heap, const struct allocation *row)
{
	const struct random_context *own = random_context_of(heap, heap->profile, row->context);
	uint32_t split_depth = NONE;

	for (const struct random_context *at = heap->contexts; at < heap->contexts + heap->count;
	     at++)
		if (same_site(own, at) && at->cold != own->cold)
			split_depth =
				MAX(split_depth == NONE ? 0 : split_depth, common_depth(own, at));
	assert_int_equal(row->split_depth, split_depth);
	assert_int_equal(row->kind, own->cold ? CLASS_COLD : CLASS_NOT_COLD);
}

static void check_split_points(const struct random_heap *heap, const struct allocation *site)
{
	const struct heap_set *set = &heap->profile->heap;
	struct split_points split_points = { 0 };
	uint64_t bytes = 0;

	require(site_split_points(set, heap_site_of(set, site->context), &LLVM_HEAP_THRESHOLDS,
				  &split_points, &job));
	for (size_t i = 0; i < split_points.list.len; i++) {
		struct split_point split = split_points.list.at[i];
		const struct random_context *own =
			random_context_of(heap, heap->profile, split.context);
		size_t below = 0;

		for (const struct random_context *at = heap->contexts;
		     at < heap->contexts + heap->count; at++)
			below += at == own || common_depth(own, at) > split.depth;
		assert_int_equal(split.contexts, below);
		assert_int_equal(split.cold, own->cold);
		bytes += split.bytes;
	}
	assert_int_equal(bytes, site->mixed ? site->weight : 0);
	vec_free(&split_points.list);
}

static void check_site(const struct random_heap *heap, const struct allocation *row)
{
	const struct random_context *own = random_context_of(heap, heap->profile, row->context);
	uint64_t bytes = 0, contexts = 0, cold = 0;
	unsigned depth = own->depth;

	for (const struct random_context *at = heap->contexts; at < heap->contexts + heap->count;
	     at++) {
		if (!same_site(own, at))
			continue;
		bytes += at->bytes;
		contexts++;
		cold += at->cold;
		depth = MIN(depth, common_depth(own, at));
	}
	assert_int_equal(row->weight, bytes);
	assert_int_equal(heap_packed_value(row->info, HEAP_TOTAL_SIZE), bytes);
	assert_int_equal(row->contexts, contexts);
	assert_int_equal(row->depth, depth);
	assert_int_equal(row->kind, !cold              ? CLASS_NOT_COLD
				    : cold == contexts ? CLASS_COLD
						       : CLASS_MIXED);
	check_split_points(heap, row);
}

static void sites_and_split_points_agree_with_comparing_every_pair(void **state)
{
	for (uint64_t seed = 1; seed <= 60; seed++) {
		struct random_heap heap = random_heap(seed);
		struct study *study = study_of(heap.profile);

		for (int grouped = 0; grouped <= 1; grouped++) {
			struct allocations list;
			size_t contexts = 0;

			require(allocations_list(&list, study,
						 (struct allocation_request){ grouped }, &job));
			for (size_t i = 0; i < list.rows.len; i++) {
				(grouped ? check_site : check_context)(&heap, &list.rows.at[i]);
				contexts += list.rows.at[i].contexts;
			}
			assert_int_equal(contexts, heap.count);
			allocations_free(&list);
		}
		study_free(study);
		profile_free(heap.profile);
	}
}

static void check_changes(struct random_heap *base, struct random_heap *new)
{
	struct study *studies[SIDES] = { study_of(base->profile), study_of(new->profile) };
	struct comparison *comparison = comparison_new(studies[0], studies[1], true, &job);
	struct heap_changes changes;
	size_t shared = 0, same = 0;

	require(comparison && heap_changes_list(&changes, comparison, studies, false, &job));
	for (size_t i = 0; i < base->count; i++) {
		const struct random_context *partner = random_context_of(new, base->profile, i);

		shared += partner != NULL;
		same += partner &&
			partner->bytes == random_context_of(base, base->profile, i)->bytes;
	}
	assert_int_equal(changes.pairs.statuses[PAIR_SAME].pairs, same);
	assert_int_equal(changes.pairs.statuses[PAIR_CHANGED].pairs, shared - same);
	assert_int_equal(changes.pairs.statuses[PAIR_GONE].pairs, base->count - shared);
	assert_int_equal(changes.pairs.statuses[PAIR_NEW].pairs, new->count - shared);
	heap_changes_free(&changes);
	comparison_free(comparison);
	study_free(studies[0]);
	study_free(studies[1]);
}

static void contexts_pair_by_their_whole_stack_either_way_round(void **state)
{
	for (uint64_t seed = 1; seed <= 20; seed++) {
		struct random_heap a = random_heap(seed), b = random_heap(seed + seed % 3);

		check_changes(&a, &b);
		check_changes(&b, &a);
		profile_free(a.profile);
		profile_free(b.profile);
	}
}

static void a_histogram_adds_contexts_up_and_joins_equal_neighbours(void **state)
{
	struct heap_context contexts[] = { { .bucket_count = 4 },
					   { .first_bucket = 4, .bucket_count = 1 } };
	uint64_t buckets[] = { 1, 3, 0, 0, 2 };
	const struct heap_set set = { .contexts = { contexts, 2 }, .buckets = { buckets, 5 } };
	const struct bucket_run runs[] = { { 0, 16, 3 }, { 16, 16, 0 } };
	struct histogram histogram = { 0 };

	require(histogram_of(&histogram, &set, (struct site_member[]){ { 0 }, { 1 } }, 2, &job));
	assert_int_equal(histogram.runs.len, 2);
	assert_memory_equal(histogram.runs.at, runs, sizeof runs);
	assert_int_equal(histogram.touched_bytes, 16);
	vec_free(&histogram.runs);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(classes_are_right_on_both_sides_of_each_threshold),
		cmocka_unit_test(sites_and_split_points_agree_with_comparing_every_pair),
		cmocka_unit_test(contexts_pair_by_their_whole_stack_either_way_round),
		cmocka_unit_test(a_histogram_adds_contexts_up_and_joins_equal_neighbours),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

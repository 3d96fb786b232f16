/* Keeps lists of findings, and words the parts that their messages share. */
#include <inttypes.h>
#include <stdio.h>

#include "src/base/buffer.h"
#include "src/model/findings.h"

bool symptom_add(struct symptom *symptom, name_id name, uint64_t weight, struct job *job)
{
	struct affected function = { name, weight };

	if (!symptom->functions.len || weight > symptom->heaviest.weight)
		symptom->heaviest = function;
	symptom->weight = saturating_add(symptom->weight, weight);
	return vec_push(&symptom->functions, function) || job_no_memory(job);
}

struct finding symptom_finding(const struct symptom *symptom, const char *id, uint64_t whole)
{
	return (struct finding){ id, .weight = symptom->weight, .whole = whole,
				 .functions = symptom->functions.at,
				 .function_count = symptom->functions.len };
}

bool findings_add(finding_list *list, struct arena *arena, struct finding finding, struct job *job,
		  const char *format, ...)
{
	size_t size = finding.function_count * sizeof *finding.functions;
	void *functions = size ? arena_array(arena, size, 1) : NULL;
	struct buffer message = { 0 };
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	finding.functions = functions ? memcpy(functions, finding.functions, size) : NULL;
	finding.message = arena_copy(arena, buffer_text(&message));

	bool ok = (functions || !size) && !message.failed && finding.message.at &&
		  vec_push(list, finding);

	buffer_free(&message);
	return ok || job_no_memory(job);
}

struct finding *findings_find(const finding_list *list, const char *id)
{
	for (size_t i = 0; i < list->len; i++)
		if (!strcmp(list->at[i].id, id))
			return &list->at[i];
	return NULL;
}

size_t findings_count_errors(const finding_list *list)
{
	size_t errors = 0;

	for (size_t i = 0; i < list->len; i++)
		errors += list->at[i].severity == SEVERITY_ERROR;
	return errors;
}

struct phrase phrase_share(uint64_t part, uint64_t whole)
{
	double percent = 100 * share_of(part, whole);
	struct phrase phrase = { "under 0.1%" };

	if (!part || percent >= 0.05)
		snprintf(phrase.text, sizeof phrase.text, "%.1f%%", percent);
	return phrase;
}

struct phrase phrase_name(const struct names *names, name_id name)
{
	struct text text = names_text(names, name);
	struct phrase phrase;

	if (text.at)
		snprintf(phrase.text, sizeof phrase.text, "%.*s", TEXT_ARG(text));
	else
		snprintf(phrase.text, sizeof phrase.text, "0x%016" PRIx64, names_guid(names, name));
	return phrase;
}

struct phrase phrase_subject(const struct symptom *symptom, const struct names *names,
			     const char *of_one, const char *of_several)
{
	struct phrase name = phrase_name(names, symptom->heaviest.name), phrase;

	if (symptom->functions.len == 1)
		snprintf(phrase.text, sizeof phrase.text, "The function %.*s %s", LONGEST_SUBJECT,
			 name.text, of_one);
	else
		snprintf(phrase.text, sizeof phrase.text, "%zu functions, among them %.*s, %s",
			 symptom->functions.len, LONGEST_SUBJECT, name.text, of_several);
	return phrase;
}

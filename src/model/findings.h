/* A finding says what is wrong with a profile, how much of it is at stake, and what to do. */
#ifndef PGO_MODEL_FINDINGS_H
#define PGO_MODEL_FINDINGS_H

#include "src/base/arena.h"
#include "src/model/names.h"

#define NO_VALUES_CAUSE \
	"Likely cause: continuous mode (%%c in LLVM_PROFILE_FILE) or " \
	"__llvm_profile_write_buffer, " \
	"which write no value data"

enum severity {
	SEVERITY_WARNING,
	SEVERITY_ERROR, /* It makes the profile's figures wrong. */
};

/* A function that a finding is about, with the part of its weight that is at stake. */
struct affected {
	name_id name;
	uint64_t weight;
};

struct finding {
	const char *id; /* a fixed word for scripts, such as "skipped-file" */
	struct text message;
	enum severity severity;
	/* Only Info and `check` show a quiet finding. Every view announces the others. */
	bool quiet;
	uint64_t weight, whole; /* `whole` is 0 if the weight at stake is unknown. */
	const struct affected *functions;
	size_t function_count;
};

/* All zeros is an empty list. Release it with vec_free(). */
typedef VEC(struct finding) finding_list;

/* Collects the functions that share one symptom. Start with all zeros, and free `functions`. */
struct symptom {
	VEC(struct affected) functions;
	struct affected heaviest;
	uint64_t weight;
};

bool symptom_add(struct symptom *symptom, name_id name, uint64_t weight, struct job *job);
/* Returns a warning with the symptom's weight and functions, and no message yet. */
struct finding symptom_finding(const struct symptom *symptom, const char *id, uint64_t whole);

/* Adds the finding with this message. The message and a copy of its functions go into the arena. */
bool findings_add(finding_list *list, struct arena *arena, struct finding finding, struct job *job,
		  const char *format, ...) PRINTF_LIKE(5);
/* Returns the first finding with this id, or NULL. */
struct finding *findings_find(const finding_list *list, const char *id);
size_t findings_count_errors(const finding_list *list);

enum {
	LONGEST_SUBJECT = 200, /* phrase_subject() quotes at most this many bytes of a name. */
};

/* A piece of a message. Use it within its expression, as in phrase_share(a, b).text. */
struct phrase {
	char text[320];
};

/* "30.8%", or "under 0.1%". */
struct phrase phrase_share(uint64_t part, uint64_t whole);
/* The stored name, cut if it is very long, or else the GUID. */
struct phrase phrase_name(const struct names *names, name_id name);
/* "The function f has" or "3 functions, among them f, have", given "has" and "have". */
struct phrase phrase_subject(const struct symptom *symptom, const struct names *names,
			     const char *of_one, const char *of_several);

#endif

/* Tells the command, the programs and the profiles apart, and finds the default profile. */
#include "ui/cli/operands.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/number.h"
#include "src/base/typos.h"

static bool exists(const char *path)
{
	struct stat status;

	return !lstat(path, &status);
}

static bool refuse_command(const char *word, const char *what, struct job *job)
{
	static const char *const in_perf[][2] = { { "report", "top" }, { "annotate", "show" } };
	struct guess guess = { text_of(word) };

	for (size_t i = 0; i < COUNT_OF(in_perf); i++)
		if (!strcmp(word, in_perf[i][0]))
			guess.best = in_perf[i][1];
	for (enum command_id id = 0; id < COMMAND_BROWSE; id++)
		guess_offer(&guess, commands[id].name);
	guess_offer(&guess, HELP_COMMAND);
	if (guess.best)
		return usage_error(job, "%s: no such %s; did you mean 'pgoview %s'?", word, what,
				   guess.best);
	return usage_error(job, "%s: no such %s; 'pgoview help' lists the commands", word, what);
}

static void drop_first(char ***operands, size_t *count)
{
	++*operands;
	--*count;
}

bool read_command(char ***operands, size_t *count, struct invocation *invocation, struct job *job)
{
	bool help = *count && !strcmp(**operands, HELP_COMMAND);

	if (help)
		drop_first(operands, count);
	invocation->help |= help;
	invocation->command = *count ? command_named(**operands) : COMMAND_BROWSE;
	if (invocation->command != COMMAND_BROWSE) {
		drop_first(operands, count);
		return true;
	}
	if (!*count || (help && !strcmp(**operands, HELP_COMMAND)))
		return true;
	if (help)
		return refuse_command(**operands, "command", job);
	return invocation->help || invocation->version || strpbrk(**operands, "./-") ||
	       exists(**operands) || refuse_command(**operands, "command or file", job);
}

/* It opens only regular files, since reading from a pipe would take the profile's first bytes. */
static bool is_elf_file(const char *path)
{
	struct stat status;
	char magic[4];

	if (stat(path, &status) || !S_ISREG(status.st_mode) || !strcmp(path, "-"))
		return false;

	int fd = open(path, O_RDONLY | O_CLOEXEC);
	bool is_elf = fd >= 0 && read(fd, magic, sizeof magic) == sizeof magic &&
		      !memcmp(magic, "\177ELF", sizeof magic);

	if (fd >= 0)
		close(fd);
	return is_elf;
}

/* As for pprof, a program may be named beside its profile. Returns how many profiles are left. */
static size_t take_programs(char **operands, size_t count, struct settings *settings,
			    struct job *job)
{
	size_t profiles = 0;

	for (size_t i = 0; i < count; i++)
		if (!is_elf_file(operands[i]))
			operands[profiles++] = operands[i];
		else if (!vec_push(&settings->binaries, operands[i]))
			job_no_memory(job);
	return profiles;
}

/* These are the names that clang and rustc use unless they are told otherwise. */
static size_t find_default_profiles(struct invocation *invocation, struct job *job)
{
	int error = glob("default.profdata", 0, NULL, &invocation->found);

	if (error == GLOB_NOMATCH)
		error = glob("default*.profraw", 0, NULL, &invocation->found);
	if (error == GLOB_NOSPACE)
		job_no_memory(job);
	invocation->settings.merge = true;
	return error ? 0 : invocation->found.gl_pathc;
}

static bool refuse_count(const struct command *command, size_t count, struct job *job)
{
	return usage_error(job, "usage: pgoview %s%s%s%s", command->name, *command->name ? " " : "",
			   command->operands,
			   count > 2 ? "; to merge the profiles of a side, name their directory"
				     : "");
}

static bool takes_one_profile(enum command_id command)
{
	return commands[command].single || command == COMMAND_EXPORT;
}

/* Two profiles are compared if the command can do that. Otherwise several are merged. */
static bool assign_profiles(const char *const *paths, size_t count, struct invocation *invocation,
			    struct job *job)
{
	const struct command *command = &commands[invocation->command];
	struct settings *settings = &invocation->settings;
	bool takes_one = takes_one_profile(invocation->command);
	bool compares = count == 2 && command->paired && !(settings->merge && takes_one);
	size_t from_stdin = 0;

	if (!count || (!compares && !takes_one))
		return refuse_count(command, count, job);
	settings->base_profile = compares ? paths[0] : NULL;
	settings->profile = paths[compares];
	settings->merged = paths;
	settings->merged_count = count > 1 && !compares ? count : 0;
	for (size_t i = 0; i < count; i++)
		from_stdin += !strcmp(paths[i], "-");
	return from_stdin < 2 || usage_error(job, "only one profile can come from standard input");
}

bool read_operands(char **operands, size_t count, struct invocation *invocation, struct job *job)
{
	struct settings *settings = &invocation->settings;

	if (invocation->command == COMMAND_MERGE)
		return usage_error(job, "merge must be the first word, before its options");
	if (invocation->command == COMMAND_SHOW) {
		/* The function may have been forgotten, or put first. */
		if (!count || (count == 1 && strpbrk(*operands, "./") && exists(*operands)) ||
		    (!strpbrk(*operands, "./-") && !exists(*operands) &&
		     exists(operands[count - 1])))
			return refuse_count(&commands[COMMAND_SHOW], 0, job);
		settings->function = operands[--count];
	}

	size_t profiles = take_programs(operands, count, settings, job);

	if (!profiles && takes_one_profile(invocation->command)) {
		profiles = find_default_profiles(invocation, job);
		operands = invocation->found.gl_pathv;
	}
	if (!job_ok(job))
		return false;
	if (!profiles && count)
		return usage_error(job,
				   "%s: an ELF program, not a profile; name the profile after it, "
				   "which an instrumented program writes when it runs",
				   *vec_last(&settings->binaries));
	invocation->wants_usage = !profiles && invocation->command == COMMAND_BROWSE;
	return invocation->wants_usage ||
	       assign_profiles((const char *const *)operands, profiles, invocation, job);
}

/* Starts worker threads that take the parts of a task from a shared counter. */
#include "src/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "src/base/number.h"

enum {
	/* Demanglers and readers recurse, and the default stack is small outside glibc. */
	STACK_SIZE = 8 << 20,
};

struct team {
	bool (*run)(const struct task *task);
	size_t count;
	const char *activity;
	struct job *job;
	atomic_size_t next;
	atomic_bool stopped;
};

struct worker {
	struct team *team;
	struct task task;
	struct job job;
	pthread_t thread;
};

/* Only the calling thread, which is worker 0, passes progress to the caller's job. */
static bool watch_team(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	struct worker *worker = watcher;
	struct team *team = worker->team;

	if (team->activity) {
		activity = team->activity;
		done = worker->task.part;
		total = team->count;
	}
	if (worker->task.worker == 0 && !job_step(team->job, activity, done, total))
		team->stopped = true;
	return !team->stopped;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct team *team = worker->team;

	while (!team->stopped && (worker->task.part = team->next++) < team->count)
		if (!team->run(&worker->task) ||
		    (team->activity && !job_step(&worker->job, team->activity, 0, 0)))
			team->stopped = true;
	return NULL;
}

/* Returns the number of workers, including the caller. Fewer than wanted is not an error. */
static size_t start_threads(struct worker *workers, size_t wanted)
{
	pthread_attr_t attributes;
	sigset_t blocked, before;
	size_t started = 1;

	if (wanted < 2 || pthread_attr_init(&attributes))
		return started;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	/* Only the main thread handles signals, but a fault must still reach its handler. */
	sigfillset(&blocked);
	sigdelset(&blocked, SIGBUS);
	sigdelset(&blocked, SIGSEGV);
	pthread_sigmask(SIG_BLOCK, &blocked, &before);
	while (started < wanted &&
	       !pthread_create(&workers[started].thread, &attributes, work, &workers[started]))
		started++;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_attr_destroy(&attributes);
	return started;
}

/* taskset(1) or a container may allow fewer cores than the machine has. Not every system can tell.
 */
static long usable_cores(void)
{
#ifdef CPU_COUNT
	cpu_set_t cores;

	if (!sched_getaffinity(0, sizeof cores, &cores))
		return CPU_COUNT(&cores);
#endif
	return sysconf(_SC_NPROCESSORS_ONLN);
}

static size_t usable_threads(const struct job *job)
{
	size_t most = job->most_threads ? MIN(job->most_threads, MOST_WORKERS) : MOST_WORKERS;
	long cores = usable_cores();

	return MIN(most, (size_t)MAX(cores, 1));
}

bool parallel_run(size_t count, bool (*run)(const struct task *task), void *context,
		  const char *activity, struct job *job)
{
	struct team team = { .run = run, .count = count, .activity = activity, .job = job };
	struct worker workers[MOST_WORKERS];
	size_t wanted = 1;

	if (count > 1 && job->watch != watch_team)
		wanted = MIN(count, usable_threads(job));
	for (size_t i = 0; i < wanted; i++)
		workers[i] = (struct worker){
			.team = &team,
			.task = { .context = context, .worker = i, .job = &workers[i].job },
			.job = { .watch = watch_team, .watcher = &workers[i] },
		};

	size_t started = start_threads(workers, wanted);
	const struct worker *failed = NULL;

	work(&workers[0]);
	for (size_t i = 0; i < started; i++) {
		if (i)
			pthread_join(workers[i].thread, NULL);
		/* Report the earliest part's error, so that timing cannot change the message. */
		if (!job_ok(&workers[i].job) && workers[i].job.error.code != PGO_ERR_CANCELLED &&
		    (!failed || workers[i].task.part < failed->task.part))
			failed = &workers[i];
	}
	if (failed && job_ok(job))
		job->error = failed->job.error;
	return !team.stopped;
}

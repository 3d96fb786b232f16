/* Sets up the locale and the signal handlers, and runs the program. */
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "src/base/number.h"
#include "ui/cli/run.h"
#include "ui/reports/destination.h"

static void end_by_signal(int number)
{
	destination_abandon();
	signal(number, SIG_DFL);
	raise(number);
}

/* Reports map their input, so SIGBUS arrives if another program truncates it meanwhile. */
static void input_shrank(int number)
{
	static const char message[] =
		"pgoview: a file was cut short while it was being read; try again\n";

	destination_abandon();
	(void)!write(STDERR_FILENO, message, sizeof message - 1);
	_exit(EXIT_ERROR);
}

static bool ends_a_program(int number)
{
	static const int others[] = {
		SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH
	};

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (number == others[i])
			return false;
	return true;
}

/* A signal that the caller has us ignore, as nohup does, stays ignored. One that a profiler or a
 * sanitizer handles is left to it. */
static void handle(int number, void (*handler)(int))
{
	struct sigaction before;

	if (!sigaction(number, NULL, &before) && (before.sa_handler == SIG_DFL || number == SIGBUS))
		sigaction(number, &(struct sigaction){ .sa_handler = handler }, NULL);
}

int main(int argc, char **argv)
{
	/* Never closed: freeing a million records would only delay the exit. */
	static struct session session;

	/* Numbers are written alike everywhere; only the encoding follows the locale. */
	setlocale(LC_CTYPE, "");
	for (int number = 1; number < NSIG; number++)
		if (ends_a_program(number))
			handle(number, end_by_signal);
	handle(SIGBUS, input_shrank);
	signal(SIGXFSZ, SIG_IGN);
	return (int)run_program(argc, argv, &session);
}

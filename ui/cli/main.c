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

/* A signal that the caller has us ignore, as nohup does, stays ignored. */
static void handle(int number, void (*handler)(int))
{
	struct sigaction before;

	sigaction(number, NULL, &before);
	if (before.sa_handler != SIG_IGN)
		sigaction(number, &(struct sigaction){ .sa_handler = handler }, NULL);
}

int main(int argc, char **argv)
{
	static const int endings[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
	/* Never closed: freeing a million records would only delay the exit. */
	static struct session session;

	/* Numbers are written alike everywhere; only the encoding follows the locale. */
	setlocale(LC_CTYPE, "");
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		handle(endings[i], end_by_signal);
	handle(SIGBUS, input_shrank);
	signal(SIGXFSZ, SIG_IGN);
	return (int)run_program(argc, argv, &session);
}

/* Drives the terminal through curses, and restores it on every way out. */
#include "ui/browser/terminal/terminal.h"

#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "src/base/number.h"
#include "ui/browser/terminal/palette.h"
#include "ui/reports/destination.h"

enum {
	ESCAPE_DELAY_MS = 15,
	/* Input that is always ready and never gives a key has ended. */
	MOST_EMPTY_READS = 100,
};

static const int endings[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
static const int crashes[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV };

static struct {
	SCREEN *screen;
	int descriptor; /* of the keyboard */
	FILE *out;
	struct sigaction before[NSIG];
} terminal;

static volatile sig_atomic_t ending;

static void pass_on(int number)
{
	sigaction(number, &terminal.before[number], NULL);
	raise(number);
}

/* The terminal then belongs to the shell, and the kernel stops a program that touches it. */
static bool is_in_background(void)
{
	pid_t owner = tcgetpgrp(terminal.descriptor);

	return owner > 0 && owner != getpgrp();
}

/* endwin() is not safe in a handler, but a wrecked terminal is the only other choice. */
static void end_at_once(int number)
{
	destination_abandon();
	if (!is_in_background())
		endwin();
	pass_on(number);
}

/* The main loop ends the program, unless it cannot run or is stuck and the user insists. */
static void end_soon(int number)
{
	int saved_errno = errno;

	if (is_in_background() || (ending == number && number != SIGHUP))
		end_at_once(number);
	ending = number;
	errno = saved_errno;
}

static void take_signal(int number, void (*handler)(int))
{
	sigaction(number, NULL, &terminal.before[number]);
	if (terminal.before[number].sa_handler != SIG_IGN)
		sigaction(number, &(struct sigaction){ .sa_handler = handler }, NULL);
}

static void take_signals(void)
{
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		take_signal(endings[i], end_soon);
	for (size_t i = 0; i < COUNT_OF(crashes); i++)
		take_signal(crashes[i], end_at_once);
	take_signal(SIGPIPE, SIG_IGN);
}

static void return_signals(void)
{
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		sigaction(endings[i], &terminal.before[endings[i]], NULL);
	for (size_t i = 0; i < COUNT_OF(crashes); i++)
		sigaction(crashes[i], &terminal.before[crashes[i]], NULL);
	sigaction(SIGPIPE, &terminal.before[SIGPIPE], NULL);
}

/* curses reads once it has seen that a key is ready. A Ctrl-C in between discards that key, and the
 * read would then wait for another. */
static void never_wait_in_read(void)
{
	struct termios modes;

	if (tcgetattr(terminal.descriptor, &modes))
		return;
	modes.c_cc[VMIN] = 0;
	tcsetattr(terminal.descriptor, TCSANOW, &modes);
	def_prog_mode();
}

bool terminal_open(FILE *in, FILE *out, struct job *job)
{
	const char *type = getenv("TERM");

	terminal.descriptor = fileno(in);
	if (terminal.descriptor >= FD_SETSIZE)
		return job_fail(job, PGO_ERR_IO, "cannot read the keyboard: %s", strerror(EMFILE));
	take_signals();
	terminal.screen = newterm(NULL, out, in);
	terminal.out = out;
	if (!terminal.screen || !tigetstr("cup")) {
		terminal_close();
		return job_fail(
			job, PGO_ERR_UNSUPPORTED,
			"cannot draw on a terminal of type '%s'; set TERM, or use pgoview top",
			type ? type : "");
	}
	cbreak();
	noecho();
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	typeahead(-1);
	if (!getenv("ESCDELAY")) /* curses reads that by itself. */
		set_escdelay(ESCAPE_DELAY_MS);
	mouseinterval(0);
	mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
	palette_start();
	never_wait_in_read();
	return true;
}

bool terminal_is_open(void)
{
	return terminal.screen != NULL;
}

void terminal_close(void)
{
	if (terminal.screen) {
		endwin();
		delscreen(terminal.screen);
		terminal.screen = NULL;
	}
	return_signals();
	if (ending)
		raise(ending);
}

void terminal_size(int *width, int *height)
{
	*width = MAX(getmaxx(stdscr), 1);
	*height = MAX(getmaxy(stdscr), 1);
}

void terminal_put(int y, const struct line *line)
{
	size_t from = 0;

	if (move(y, 0) == ERR)
		return;
	clrtoeol();
	for (size_t i = 0; i < line->spans.len; from = line->spans.at[i++].end) {
		palette_use(line->spans.at[i].style);
		if (line->spans.at[i].end > from)
			addnstr(line->bytes.at + from, (int)(line->spans.at[i].end - from));
	}
	palette_use(STYLE_PLAIN);
}

void terminal_show(int caret)
{
	curs_set(caret >= 0);
	move(getmaxy(stdscr) - 1, MIN(MAX(caret, 0), getmaxx(stdscr) - 1));
	refresh();
}

static struct key mouse_key(void)
{
	MEVENT event;

	if (getmouse(&event) != OK)
		return (struct key){ PRESS_NOTHING };
	if (event.bstate & BUTTON1_PRESSED)
		return (struct key){ PRESS_CLICK, event.x, event.y };
	if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
		return (struct key){ event.bstate & BUTTON4_PRESSED ? PRESS_WHEEL_UP
								    : PRESS_WHEEL_DOWN };
	return (struct key){ PRESS_NOTHING };
}

/* Parses a mouse report such as "<0;29;2M", which gives a button, a column and a row. */
static struct key reported_mouse_key(const char *parameters)
{
	enum {
		LEFT_BUTTON = 0,
		WHEEL_UP = 64,
		WHEEL_DOWN = 65,
		FARTHEST = 9999
	};
	long numbers[3] = { 0 };
	char *end = (char *)parameters;

	for (size_t i = 0; i < COUNT_OF(numbers) && *end == (i ? ';' : '<'); i++)
		numbers[i] = strtol(end + 1, &end, 10);
	if (*end != 'M' || MIN(numbers[1], numbers[2]) < 1 ||
	    MAX(numbers[1], numbers[2]) > FARTHEST)
		return (struct key){ PRESS_NOTHING };
	if (numbers[0] == WHEEL_UP || numbers[0] == WHEEL_DOWN)
		return (struct key){ numbers[0] == WHEEL_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN };
	return (struct key){ numbers[0] == LEFT_BUTTON ? PRESS_CLICK : PRESS_NOTHING,
			     (int)numbers[1] - 1, (int)numbers[2] - 1 };
}

/* Terminals send sequences that terminfo does not list, and their bytes must not act as keys. */
static struct key after_escape(void)
{
	char parameters[32] = "";
	int code = getch();

	if (code != '[' && code != 'O') {
		if (code != ERR)
			ungetch(code);
		return (struct key){ PRESS_ESCAPE };
	}
	for (size_t len = 0; (code = getch()) != ERR;) {
		if (len + 1 < sizeof parameters)
			parameters[len++] = (char)code;
		if (code >= '@')
			break;
	}
	return reported_mouse_key(parameters);
}

static struct key translate(int code)
{
	static const int codes[][2] = {
		{ KEY_UP, PRESS_UP },
		{ KEY_DOWN, PRESS_DOWN },
		{ KEY_LEFT, PRESS_LEFT },
		{ KEY_RIGHT, PRESS_RIGHT },
		{ KEY_PPAGE, PRESS_PAGE_UP },
		{ KEY_NPAGE, PRESS_PAGE_DOWN },
		{ KEY_HOME, PRESS_HOME },
		{ KEY_END, PRESS_END },
		{ KEY_BTAB, PRESS_BACK_TAB },
		{ KEY_RESIZE, PRESS_RESIZE },
		{ KEY_ENTER, PRESS_ENTER },
		{ '\r', PRESS_ENTER },
		{ KEY_BACKSPACE, PRESS_BACKSPACE },
		{ '\b', PRESS_BACKSPACE },
		{ KEY_F(1), PRESS_F1 },
		{ KEY_F(3), PRESS_F3 },
		{ KEY_F(4), PRESS_F4 },
		{ KEY_F(5), PRESS_F5 },
		{ KEY_F(6), PRESS_F6 },
		{ KEY_F(10), PRESS_F10 },
	};

	if (code == KEY_MOUSE)
		return mouse_key();
	if (code == PRESS_ESCAPE)
		return after_escape();
	if (code == CONTROL('l')) {
		clearok(curscr, TRUE);
		return (struct key){ PRESS_RESIZE };
	}
	for (size_t i = 0; i < COUNT_OF(codes); i++)
		if (codes[i][0] == code)
			return (struct key){ codes[i][1] };
	return (struct key){ code >= KEY_MIN ? PRESS_OTHER : MAX(code, PRESS_NOTHING) };
}

/* Returns false if a signal ended the wait. */
static bool wait_for_input(const sigset_t *waiting_mask)
{
	fd_set input;

	FD_ZERO(&input);
	FD_SET(terminal.descriptor, &input);
	return pselect(terminal.descriptor + 1, &input, NULL, NULL, NULL, waiting_mask) > 0 ||
	       errno != EINTR;
}

/* Signals are let in only while it waits, so none can slip between the check and the wait. */
static struct key next_key(bool wait, const sigset_t *waiting_mask)
{
	for (int empty_reads = 0; !ending && empty_reads < MOST_EMPTY_READS;) {
		int code = getch();
		struct key key = translate(code);

		if (key.code != PRESS_NOTHING || (code == ERR && !wait))
			return key;
		if (code != ERR)
			empty_reads = 0;
		else if (wait_for_input(waiting_mask))
			empty_reads++;
	}
	return (struct key){ PRESS_HANG_UP };
}

struct key terminal_key(bool wait)
{
	sigset_t held, before;

	sigemptyset(&held);
	sigaddset(&held, SIGWINCH);
	/* Otherwise Ctrl-Z could suspend the program while the signals that end it are held. */
	sigaddset(&held, SIGTSTP);
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		sigaddset(&held, endings[i]);
	pthread_sigmask(SIG_BLOCK, &held, &before);

	struct key key = next_key(wait, &before);

	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return key;
}

static int spawn(char *const argv[], pid_t *child)
{
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t defaults;

	sigemptyset(&defaults);
	sigaddset(&defaults, SIGINT);
	sigaddset(&defaults, SIGQUIT);
	sigaddset(&defaults, SIGPIPE);
	sigaddset(&defaults, SIGXFSZ);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &defaults);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_init(&files);
	/* Standard input may have carried the profile. */
	posix_spawn_file_actions_adddup2(&files, terminal.descriptor, STDIN_FILENO);

	int error = posix_spawnp(child, argv[0], &files, &attributes, argv, environ);

	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	return error;
}

int terminal_run(char *const argv[], int *status)
{
	struct sigaction ignore = { .sa_handler = SIG_IGN }, interrupt, quit, stop;
	pid_t child;

	endwin();
	/* Ctrl-C and Ctrl-Z are the other program's to answer; curses would redraw over it. */
	sigaction(SIGINT, &ignore, &interrupt);
	sigaction(SIGQUIT, &ignore, &quit);
	sigaction(SIGTSTP, &(struct sigaction){ .sa_handler = SIG_DFL }, &stop);

	int error = spawn(argv, &child);

	while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
		continue;
	sigaction(SIGINT, &interrupt, NULL);
	sigaction(SIGQUIT, &quit, NULL);
	sigaction(SIGTSTP, &stop, NULL);
	refresh();
	return error;
}

void terminal_copy(struct text text)
{
	static const char base64[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	fputs("\033]52;c;", terminal.out);
	for (size_t at = 0; at < text.len; at += 3) {
		size_t len = MIN(text.len - at, 3);
		uint32_t group = 0;

		memcpy(&group, text.at + at, len);
		for (size_t i = 0; i < 4; i++)
			fputc(i <= len ? base64[big_endian32(group) >> (26 - 6 * i) & 63] : '=',
			      terminal.out);
	}
	fputc('\a', terminal.out);
	fflush(terminal.out);
}

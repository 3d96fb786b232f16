/* Lists the functions of the C and C++ runtimes whose calls need special care. */
#include "src/binary/code/known_functions.h"

#include "src/binary/code/program.h"

/* Each name stands between two spaces. */
static const struct {
	unsigned flags;
	const char *names;
} known[] = {
	{ NEVER_RETURNS | ABANDONS_CALLERS,
	  " exit _exit _Exit quick_exit pthread_exit thrd_exit err errx verr verrx longjmp _longjmp"
	  " siglongjmp __longjmp_chk " },
	/* After these the profile is written only if a landing pad runs, which shows by itself. */
	{ NEVER_RETURNS,
	  " abort __assert_fail __cxa_throw __cxa_rethrow __cxa_bad_cast"
	  " __cxa_bad_typeid __cxa_call_unexpected __cxa_throw_bad_array_new_length _Unwind_Resume"
	  " _ZSt9terminatev " },
	{ ABANDONS_CALLERS,
	  " error error_at_line argp_parse raise kill execl execle execlp execv execve execvp"
	  " execvpe setcontext _Unwind_RaiseException __llvm_profile_dump __llvm_profile_write_file"
	  " __llvm_profile_write_buffer " },
	{ ABANDONS_CALLERS | RETURNS_TWICE, " swapcontext __llvm_profile_reset_counters " },
	/* The stack protector adds its checks after the counters, so none of those counts it. */
	{ NEVER_RETURNS | NEVER_CALLED, " __stack_chk_fail __stack_chk_fail_local " },
	{ KEEPS_CALLBACK, " atexit at_quick_exit pthread_atfork " },
	{ RETURNS_TWICE, " setjmp _setjmp sigsetjmp __sigsetjmp vfork getcontext " },
	{ ALWAYS_RETURNS,
	  " bcmp memchr memcmp memcpy memmove memset strchr strcmp strcpy strlen strncmp strrchr"
	  " malloc calloc realloc free _ZdlPv _ZdlPvm _ZdaPv __errno_location __tls_get_addr " },
	{ ALWAYS_RETURNS | PROFILING_RUNTIME,
	  " __llvm_profile_instrument_target __llvm_profile_instrument_memop"
	  " __llvm_profile_instrument_range __llvm_profile_set_timestamp " },
};

unsigned known_function_flags(struct text symbol)
{
	char word[48] = " ";

	/* These are the helpers of libstdc++, such as std::__throw_length_error. */
	if (text_starts_with(symbol, TEXT("_ZSt")) && text_find_text(symbol, TEXT("__throw_")) == 6)
		return NEVER_RETURNS;
	if (!symbol.len || symbol.len + 3 > sizeof word)
		return 0;
	memcpy(word + 1, symbol.at, symbol.len);
	word[symbol.len + 1] = ' ';
	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (strstr(known[i].names, word))
			return known[i].flags;
	return 0;
}

bool is_linker_stub(struct text symbol)
{
	/* These are lld's names, and then those of GNU ld. */
	return text_starts_with(symbol, TEXT("__AArch64")) ||
	       text_starts_with(symbol, TEXT("__CortexA53843419_")) ||
	       text_equal(symbol, TEXT("e843419")) ||
	       (text_starts_with(symbol, TEXT("__")) &&
		text_find_text(symbol, TEXT("_veneer")) < symbol.len);
}

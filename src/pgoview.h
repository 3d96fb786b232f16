/* libpgoview: read LLVM's profiles, from any release, without LLVM. */
#ifndef PGOVIEW_H
#define PGOVIEW_H

#ifdef __cplusplus
extern "C" {
#endif

enum pgo_status {
	PGO_OK,
	PGO_ERR_IO,          /* the file cannot be read or written */
	PGO_ERR_NOMEM,       /* an allocation failed */
	PGO_ERR_FORMAT,      /* not a profile */
	PGO_ERR_TRUNCATED,   /* empty or cut short */
	PGO_ERR_MALFORMED,   /* a profile, but damaged */
	PGO_ERR_UNSUPPORTED, /* a version or feature that this release does not know */
	PGO_ERR_LIMIT,       /* past a limit stated in pgoview(1) */
	PGO_ERR_BINARY,      /* the profiled program is needed, or is the wrong one */
	PGO_ERR_NOT_FOUND,   /* no such function */
	PGO_ERR_CANCELLED,
};

struct pgo_error {
	enum pgo_status code;
	char message[508]; /* one line: the place, the cause and, if known, the remedy */
};

struct pgo_profile;

#ifdef __cplusplus
}
#endif

#endif

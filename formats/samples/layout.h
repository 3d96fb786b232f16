/* Defines the constants of the binary sample formats. */
#ifndef PGO_FORMATS_SAMPLES_LAYOUT_H
#define PGO_FORMATS_SAMPLES_LAYOUT_H

#include "src/model/samples.h"

/* Each magic is "SPROF42" and a byte for the format, encoded as ULEB128. */
#define MAGIC_BINARY TEXT("\xff\xe5\xd0\xb1\xf4\xc9\x94\xa8\x53")
#define MAGIC_COMPACT TEXT("\x82\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53")
#define MAGIC_EXTBINARY TEXT("\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53")

enum {
	SAMPLE_VERSION = 103,
	SAMPLE_VERSION_NEWEST = 105,
	SECTION_ENTRY_SIZE = 32,
	/* These are in the low half of a section's flags. */
	SECTION_COMPRESSED = 1,
	SECTION_FLAT = 2,
};

enum section_type {
	SECTION_SUMMARY = 1,
	SECTION_NAMES = 2,
	SECTION_SYMBOLS = 3,
	SECTION_OFFSETS = 4,
	SECTION_METADATA = 5,
	SECTION_CONTEXTS = 6,
	SECTION_RECORDS = 32, /* every type from here up holds records */
	SECTION_COMPOSITE_RECORDS = 33,
};

/* The high half of a section's flags, which depends on its type. */
enum section_trait {
	SUMMARY_PARTIAL = 1 << 0,
	SUMMARY_CONTEXTS = 1 << 1,
	SUMMARY_FLOW_SENSITIVE = 1 << 2,
	SUMMARY_PREINLINED = 1 << 4,
	SUMMARY_VTABLES = 1 << 5,

	NAMES_MD5 = 1 << 0,
	NAMES_FIXED_LENGTH = 1 << 1,
	NAMES_UNIQUE_SUFFIXES = 1 << 2,
	NAMES_EYTZINGER = 1 << 3,

	SYMBOLS_MD5 = 1 << 0,

	OFFSETS_IN_CONTEXT_ORDER = 1 << 0,

	METADATA_CHECKSUMS = 1 << 0,
	METADATA_ATTRIBUTES = 1 << 1,
};

/* This says where an extensible binary stores each flag of the model. */
static const struct {
	enum sample_flag flag;
	enum section_type type;
	enum section_trait trait;
} stored_flags[] = {
	{ SAMPLES_PARTIAL, SECTION_SUMMARY, SUMMARY_PARTIAL },
	{ SAMPLES_CONTEXT_SENSITIVE, SECTION_SUMMARY, SUMMARY_CONTEXTS },
	{ SAMPLES_FLOW_SENSITIVE, SECTION_SUMMARY, SUMMARY_FLOW_SENSITIVE },
	{ SAMPLES_PREINLINED, SECTION_SUMMARY, SUMMARY_PREINLINED },
	{ SAMPLES_MD5, SECTION_NAMES, NAMES_MD5 },
	{ SAMPLES_UNIQUE_SUFFIXES, SECTION_NAMES, NAMES_UNIQUE_SUFFIXES },
	{ SAMPLES_PROBES, SECTION_METADATA, METADATA_CHECKSUMS },
};

#endif

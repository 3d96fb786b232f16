/* Guesses from machine code how a function is called, which tells whether an indirect call can
 * lead to it. Only estimates rest on these guesses. */
#ifndef PGO_BINARY_CODE_FLOW_SIGNATURE_H
#define PGO_BINARY_CODE_FLOW_SIGNATURE_H

#include "src/binary/code/flow/flow.h"

enum {
	VTABLE_SLOTS = 64, /* Slots are numbered modulo this. */
	NOT_VIRTUAL = 255,
};

struct call_signature {
	uint8_t arguments; /* how many the code before the call sets up */
	uint8_t slot;      /* in a vtable, or NOT_VIRTUAL */
};

/* Describes the indirect call that ends a block. */
struct call_signature signature_of_call(const struct flow *flow, uint32_t block);
/* Returns how many arguments a routine reads before its first call. */
uint8_t count_parameters(const struct flow *flow);
/* Whether an operation sets an argument for a call of another module, which ends its block. */
bool sets_library_argument(const struct flow *flow, uint32_t block, const struct op *op);

#endif

/* Runs Capstone over a function, and has each instruction translated for its processor. */
#include "src/binary/code/capstone/translate.h"

struct decoder {
	const struct instruction_set *set;
	csh handle;
	cs_insn *instruction;
};

static bool disassemble(struct decoder *decoder, struct text code, uint64_t address)
{
	const uint8_t *bytes = (const uint8_t *)code.at;

	return cs_disasm_iter(decoder->handle, &bytes, &code.len, &address, decoder->instruction);
}

struct decoder *decoder_open(enum processor processor, struct job *job)
{
	if (processor == PROCESSOR_OTHER) {
		job_fail(job, PGO_ERR_UNSUPPORTED,
			 "pgoview cannot decode the machine code of the binary's processor");
		return NULL;
	}

	struct decoder *decoder = array_new(1, sizeof *decoder);

	if (decoder) {
		decoder->set = processor == PROCESSOR_X86_64 ? &x86_64_instructions
							     : &aarch64_instructions;
		/* Capstone 4 sorts a global table on first use, which threads must not race for. */
		if (!cs_open(decoder->set->architecture, decoder->set->mode, &decoder->handle) &&
		    !cs_option(decoder->handle, CS_OPT_DETAIL, CS_OPT_ON) &&
		    (decoder->instruction = cs_malloc(decoder->handle)) &&
		    disassemble(decoder, decoder->set->sample, 0))
			return decoder;
	}
	decoder_close(decoder);
	job_no_memory(job);
	return NULL;
}

void decoder_close(struct decoder *decoder)
{
	if (!decoder)
		return;
	if (decoder->instruction)
		cs_free(decoder->instruction, 1);
	if (decoder->handle)
		cs_close(&decoder->handle);
	free(decoder);
}

const struct calling_convention *decoder_convention(const struct decoder *decoder)
{
	return &decoder->set->convention;
}

bool decode_instructions(struct decoder *decoder, struct text code, uint64_t address,
			 struct ops *ops, bool *understood)
{
	struct translation t = { decoder->instruction, code };

	ops->len = 0;
	*understood = true;
	for (size_t at = 0, len; at < code.len; at += len) {
		if (!vec_reserve(ops, MOST_OPS))
			return false;
		t.next = vec_end(ops);
		t.offset = (uint32_t)at;
		if (disassemble(decoder, text_from(code, at), address + at)) {
			len = decoder->instruction->size;
			decoder->set->translate(&t);
		} else {
			len = decoder->set->translate_unknown(&t, text_from(code, at),
							      address + at);
			*understood = *understood && len;
			len = MAX(len, decoder->set->alignment);
		}
		if (t.next == vec_end(ops))
			emit(&t, OP_NOTHING, NO_REGISTER, 0, sum_of_constant(0));
		ops->len = (size_t)(t.next - ops->at);
	}
	return true;
}

struct text helper_body(const struct decoder *decoder, struct text code, uint64_t address,
			uint64_t site)
{
	return decoder->set->helper_body ? decoder->set->helper_body(code, address, site)
					 : TEXT("");
}

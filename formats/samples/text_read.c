#include "formats/reader.h"

const struct reader sample_binary_reader = { 0 };
const struct reader gcov_reader = { 0 };
const struct reader sample_text_reader = { 0 };

#include "formats/reader.h"

const struct reader indexed_reader = { 0 };
const struct reader raw_reader = { 0 };
const struct reader counter_text_reader = { 0 };

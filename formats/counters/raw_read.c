#include "formats/reader.h"

const struct reader raw_reader = { 0 };

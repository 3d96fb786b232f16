#include "formats/reader.h"

const struct reader heap_raw_reader = { 0 };
const struct reader heap_yaml_reader = { 0 };

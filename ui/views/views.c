#include "ui/views/views.h"

#define PENDING __attribute__((weak)) const struct view_ops

PENDING paired_functions_view = { 0 };
PENDING tree_view = { 0 };
PENDING flame_view = { 0 };
PENDING heap_view = { 0 };
PENDING paired_heap_view = { 0 };
PENDING timeline_view = { 0 };
PENDING paired_timeline_view = { 0 };
PENDING names_view = { 0 };
PENDING function_page = { 0 };
PENDING paired_function_page = { 0 };

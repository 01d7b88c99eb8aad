// The host puts this file in front of joined_kernel.cl. It is no error alone.
#define CELL_WORDS 12
void set_cell(global int *cell, int value) { *cell = value; } // reject: compile-error

// The host puts this file in front of joined_kernel.cl.
#define CELL_WORDS 12
void set_cell(global int *cell, int value)
{
    *cell = value;
}

// Uses what joined_common.h defines, without including it.
kernel void first_words(
    global int *cells, // expect: missing-const
    global int *out) // reject: missing-const
{
    const int word = cells[get_global_id(0) * CELL_WORDS]; // expect: uncoalesced "stride 12", assumption "joined_common.h"
    set_cell(out + get_global_id(0), word); // reject: compile-error
}

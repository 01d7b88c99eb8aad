// What the source said, noted on the IR before SSA construction and inlining blur it.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

// The part of a loaded or stored value that the source means. `v[i].y` is a load of the whole
// vector in the IR, and `v[i].y = 1` is a load and a store.
typedef struct {
    unsigned offset;
    unsigned size;     // from the first byte that is meant to the last; 0 if none is
    unsigned used;     // of those, how many are meant
    bool is_component; // less than the whole vector
    bool is_volatile;
} Footprint;

void mark_function(LLVMValueRef function);

// False for a load or a store that is no access of its own: a piece of a struct's copy, which
// a call of cllint.read or cllint.write stands for, or an access to private memory.
bool marked_footprint(LLVMValueRef instruction, Footprint *footprint);

// The variable that was set to `instruction` and to nothing else, or null.
const char *marked_variable(LLVMValueRef instruction, unsigned *length);

// Markers of copies to or from private memory, which show after inlining, would keep it in memory.
bool remove_private_markers(LLVMValueRef function);

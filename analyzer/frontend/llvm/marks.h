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
    bool is_triple; // a 3-vector, moved as four elements
} Footprint;

// Puts a call of a function "cllint.NAME" before `instruction`, where `location` says.
LLVMValueRef insert_marker(LLVMValueRef instruction, const char *name, LLVMValueRef *operands,
                           unsigned count, LLVMMetadataRef location);
void set_marked_variable(LLVMValueRef instruction, const char *name);

// Whether a load only fetches a vector so that a component of it can be set.
bool is_load_for_component_store(LLVMValueRef load);

// Marks what SSA construction would erase: cllint.index(index, count) for an index into a private
// array, and cllint.unset() for a read of a variable that nothing can have set.
void mark_private_faults(LLVMValueRef function);
void keep_unset_paths(LLVMValueRef function);

void mark_function(LLVMValueRef function);

// False for a load or a store that is no access of its own: a piece of a struct's copy, which
// a call of cllint.read or cllint.write stands for, or an access to private memory.
bool marked_footprint(LLVMValueRef instruction, Footprint *footprint);

// The variable that was set to `instruction` and to nothing else, or null. Finding the id takes
// longer than reading a mark.
unsigned variable_mark_id(LLVMValueRef function);
const char *marked_variable(LLVMValueRef instruction, unsigned mark_id, unsigned *length);

// Markers of copies to or from private memory, which show after inlining, would keep it in memory.
bool remove_private_markers(LLVMValueRef function);

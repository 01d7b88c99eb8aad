#include "analysis/launch.h"

#include <llvm-c/Core.h>
#include <string.h>

static bool read_size_attribute(LLVMValueRef function, const char *name, unsigned size[3])
{
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
    unsigned kind = LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    bool found = false;
    for (unsigned i = 0; i < count; i++) {
        if (LLVMValueMetadataEntriesGetKind(entries, i) != kind)
            continue;
        LLVMValueRef numbers[3];
        LLVMGetMDNodeOperands(
            LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i)), numbers);
        for (int d = 0; d < 3; d++)
            size[d] = (unsigned)LLVMConstIntGetZExtValue(numbers[d]);
        found = true;
    }
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

Launch stated_launch(LLVMValueRef function, const Settings *settings)
{
    Launch launch = {.device = settings->device};
    launch.is_stated = read_size_attribute(function, "reqd_work_group_size", launch.local_size);
    read_size_attribute(function, "work_group_size_hint", launch.hint);
    return launch;
}

unsigned lane_dimension(const Launch *launch, const Code *code)
{
    for (unsigned d = 0; d < 3; d++)
        if (launch->is_stated ? launch->local_size[d] > 1 : code->dimensions_within_group & 1U << d)
            return d;
    return 0;
}

unsigned dimensions_in_warp(const Launch *launch, const Code *code)
{
    unsigned dimensions = 1U << lane_dimension(launch, code);
    uint64_t items = 1;
    for (unsigned d = 0; launch->is_stated && d < 3; items *= launch->local_size[d++])
        if (launch->local_size[d] > 1 && items % launch->device->lanes != 0)
            dimensions |= 1U << d;
    return dimensions;
}

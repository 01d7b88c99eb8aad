#include "analysis/launch.h"

#include <llvm-c/Core.h>
#include <string.h>

static void read_size_attribute(LLVMValueRef function, const char *name, unsigned size[3])
{
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
    unsigned kind = LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    for (unsigned i = 0; i < count; i++) {
        if (LLVMValueMetadataEntriesGetKind(entries, i) != kind)
            continue;
        LLVMValueRef numbers[3];
        LLVMGetMDNodeOperands(
            LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i)), numbers);
        for (int d = 0; d < 3; d++)
            size[d] = (unsigned)LLVMConstIntGetZExtValue(numbers[d]);
    }
    LLVMDisposeValueMetadataEntries(entries);
}

Launch stated_launch(const KernelSource *source, const Settings *settings)
{
    Launch launch = {
        .settings = settings, .kernel = source->kernel.name, .device = settings->device};
    LaunchSettings users = settings_launch(settings, launch.kernel);
    for (int d = 0; d < 3; d++) {
        launch.local_size[d] = users.local_size[0] ? MAX(users.local_size[d], 1) : 0;
        launch.global_size[d] = users.global_size[0] ? MAX(users.global_size[d], 1) : 0;
    }
    if (!source->has_guessed_local_size) {
        read_size_attribute(source->function, "reqd_work_group_size", launch.local_size);
        read_size_attribute(source->function, "work_group_size_hint", launch.hint);
    }
    launch.has_guessed_sizes = source->has_guessed_sizes;
    launch.is_stated = launch.local_size[0] > 0;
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

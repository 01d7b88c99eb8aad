// Intel's sub-group block functions take one address for the whole sub-group.
// flags: -cl-std=CL2.0
uint __attribute__((overloadable)) intel_sub_group_block_read(const global uint *from);
void __attribute__((overloadable)) intel_sub_group_block_write(global uint *to, uint value);

kernel void blocks(
    global uint *in, // argument-has: access=read; expect: missing-const
    global uint *out) // argument-has: access=write; reject: missing-const
{
    const int start = get_group_id(0) * 32;
    intel_sub_group_block_write(out + start, intel_sub_group_block_read(in + start));
}

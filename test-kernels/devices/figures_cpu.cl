// Five accesses on `cpu`, with figures worked out from its coalescing rule.
// flags: --device cpu
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void mixed(global int *unit, global int *shifted, global int *even, global int *far,
                  global int *stray)
{
    const int i = get_global_id(0);
    unit[i] = 0; // access-has: unit transactions=1 bytes_moved=64; reject: uncoalesced
    shifted[i + 1] = 0; // access-has: shifted transactions=1.5 bytes_moved=96
    even[i * 2] = 0; // access-has: even transactions=1 bytes_moved=64
    far[i * 32] = 0; // access-has: far transactions=8 bytes_moved=512; reject: uncoalesced
    stray[i % 32 == 31 ? i + 4 : i] = 0; // access-has: stray transactions=1.25 bytes_moved=80
}

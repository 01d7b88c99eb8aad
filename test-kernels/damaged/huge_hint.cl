// flags: --global-size 256
// A hint that no GPU could follow is left aside.
__attribute__((work_group_size_hint(0xffffffff, 1, 1)))
kernel void hinted(global int *out) // kernel-has: local_size=256
{
    out[get_global_id(0)] = 1;
}

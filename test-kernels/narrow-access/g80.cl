// Two-byte words never coalesce on a G80.
// flags: --device g80
kernel void clear(global ushort *out)
{
    out[get_global_id(0)] = 0; // expect: narrow-access "warning: ", narrow-access "ushort2"; access-has: out transactions=32
}

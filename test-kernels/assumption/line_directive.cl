// Findings stand on the physical line.
#line 500 "template.in"
kernel void spread(global int *out)
{
    out[get_global_id(0) * 32] = 1; // expect: uncoalesced
}

// The build option makes every such literal a float.
// flags: -cl-single-precision-constant
kernel void scale(global float *v)
{
    v[get_global_id(0)] = v[get_global_id(0)] * 0.3; // reject: double-literal
}

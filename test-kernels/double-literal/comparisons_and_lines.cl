// A comparison needs double only if the value does not fit a float. A line is one finding.
kernel void compared(global float *v)
{
    const float x = v[get_global_id(0)];
    float y = x != 0.0; // reject: double-literal
    y += x < -(1.0 / 4.0); // reject: double-literal
    y += x < 0.1; // expect: double-literal
    y += x * 0.3 < 1.0; // expect: double-literal; reject: double-literal "2 literals"
    v[get_global_id(0)] = 0.3 * x + 0.6 * y + 0.1; // expect: double-literal "3 literals"
}

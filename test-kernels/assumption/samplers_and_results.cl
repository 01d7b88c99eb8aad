// A sampler needs a constant, and a stand-in function may have to return a struct.
constant sampler_t stated = CLK_FILTER_NEAREST | ADDRESSING; // expect: assumption "flags of a sampler"
typedef struct { uint word; } State;

kernel void draw(read_only image2d_t image, global float4 *out)
{
    const int2 at = (int2)(get_global_id(0), 0);
    State state = seed_state(at.x); // expect: assumption "seed_state"
    out[at.x] = read_imagef(image, stated, at) + read_imagef(image, SAMPLER, at) + (float)state.word;
}

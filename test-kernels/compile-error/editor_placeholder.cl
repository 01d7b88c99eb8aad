kernel void unfinished(global int *out) // expect: compile-error "editor placeholder"
{
    out[get_global_id(0)] = <#value#>;
}

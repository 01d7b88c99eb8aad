kernel void() // expect: compile-error; kernel-has: name!=void
{
}

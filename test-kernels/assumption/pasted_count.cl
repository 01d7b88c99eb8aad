// The count is pasted into a macro's name, so it must be a number.
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define REPEAT1(code) code;
#define REPEAT2(code) code; code;

kernel void repeat(global int *out)
{
    JOIN(REPEAT, TIMES)(out[get_global_id(0)] += 1); // expect: assumption "-DTIMES=2"
}

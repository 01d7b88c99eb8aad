// The host says how long the member is, so no number that is guessed for it can be too small.
typedef struct {
    uint length;
    uchar text[MOST_BYTES];
} Message;

kernel void first_bytes(constant Message *message, global uint *sums)
{
    uint sum = 0;
    for (int i = 0; i < 100; i++)
        sum += message->text[i]; // reject: out-of-bounds
    sums[get_global_id(0)] = sum;
}

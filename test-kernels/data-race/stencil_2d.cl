// Relaxation in place races, unless each launch updates one colour of a chessboard.
kernel void bad(global float *u, int w, int h)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1)
        return;
    u[y * w + x] = 0.5f * (u[(y - 1) * w + x] + u[(y + 1) * w + x]); // expect: data-race
}

kernel void red_black(global float *u, int w, int h, int colour)
{
    const int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1 || ((x + y) & 1) != colour)
        return;
    u[i] = 0.25f * (u[i - 1] + u[i + 1] + u[i - w] + u[i + w]); // reject: data-race
}

// Stale and misspelt suppressions, beside those that must be left alone.
kernel void gather(global const int *in, global int *out)
{
    size_t i = get_global_id(0);
    int v = in[i * 32]; /* cllint-disable-line uncoalesced */ // reject: uncoalesced, unused-suppression
    v += in[i]; /* cllint-disable-line uncoalesced */ // expect: unused-suppression "stale"
    v += 1; /* cllint-disable-line uncoalesed */ // expect: unused-suppression "did you mean 'uncoalesced'"
    v += 2; /* cllint-disable-lines uncoalesced */ // expect: unused-suppression "is no directive"
    v += 3; /* cllint-enable uncoalesced */ // expect: unused-suppression "ends no cllint-disable"
#if 0
    v += in[i * 64]; /* cllint-disable-line uncoalesced */ // reject: unused-suppression
#endif
    out[i] = v;
}

int never_called(global const int *in)
{
    return in[get_global_id(0) * 32]; /* cllint-disable-line uncoalesced */ // reject: unused-suppression
}

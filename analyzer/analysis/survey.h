// The verdict on each site, from the static facts and from as many scenarios as it takes.
#pragma once

#include "analysis/measure.h"

typedef struct {
    Pattern pattern;
    const Polynomial *step; // in bytes, if strided and the step can be told
    Measurement likeliest;  // in the first scenario
    bool is_wasteful;       // in every scenario
    Cost shared_cost;       // of a wasteful site and its peers, in the first scenario
} Verdict;

typedef struct {
    Verdict *verdicts; // by site
    unsigned local_size[3];
} Survey;

// It lives as long as the code.
Survey survey_sites(const Facts *facts);

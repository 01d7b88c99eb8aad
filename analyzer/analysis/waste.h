// Why a wasteful site is so, which decides the cure.
#pragma once

#include "analysis/survey.h"

// `stride` is the step as the user is told it, or null.
Waste explain_waste(const Facts *facts, const Survey *survey, unsigned site, const char *stride);

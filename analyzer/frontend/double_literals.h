// Floating literals without a suffix that drag float arithmetic into double.
#pragma once

#include "frontend/unit.h"

// Adds the Range of each in `function` to `ranges`, unless it is there already.
void find_double_literals(Unit *unit, CXCursor function, GArray *ranges);

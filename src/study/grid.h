// Lists of values in a SPEC, and their combinations.
#pragma once

#include "base/arena.h"

enum { BF_MOST_SPECS = 4096 };

typedef struct {
  const char **specs;
  size_t count, capacity;
} bf_grid;

// Adds a SPEC for each combination in one such as "xor-arbiter:chains=2..4,noise=0,0.1".
bool bf_grid_expand(bf_grid *grid, const char *spec, bf_arena *arena, boolfit_error *error);
bool bf_grid_add(bf_grid *grid, const char *spec, bf_arena *arena, boolfit_error *error);

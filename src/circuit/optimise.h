// Final optimisation by ABC, which is run as a subprocess and never trusted.
#pragma once

#include "base/run.h"
#include "circuit/aig.h"

typedef struct {
  bf_size limits; // SIZE_MAX for none. A result is never further past a limit than the original.
  int effort;     // 1 is the default; more buys more passes
  bool brief;     // take no longer than ABC does to start
  const bf_run *run;
} bf_optimise_parameters;

typedef struct {
  const char *trouble; // why ABC was of no use, as a static clause such as "ABC was not found"
} bf_optimise_statistics;

// Replaces the graph and its roots by an equivalent that is better, or leaves them as they are.
// Fails only for lack of memory. May be called from several threads at once.
bool bf_optimise(bf_aig *aig, bf_lit *roots, size_t count, const bf_optimise_parameters *parameters,
                 bf_optimise_statistics *statistics, boolfit_error *error);

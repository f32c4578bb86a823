// What a sample set says about one output, read from its distinct inputs.
#pragma once

#include "base/statistics.h"
#include "samples/distinct.h"

typedef struct {
  uint32_t given, ones;
} bf_tally;

bf_tally bf_tally_at(const bf_distinct *distinct, size_t output, size_t input);

typedef enum { BF_NO_RESPONSE, BF_MOSTLY_ZERO, BF_MOSTLY_ONE, BF_TIED } bf_majority_kind;

bf_majority_kind bf_majority_at(const bf_distinct *distinct, size_t output, size_t input);

typedef struct {
  bf_interval bias; // the mean response, counting 0 as +1 and 1 as -1
  bf_interval reliability;
  size_t known, repeated; // distinct inputs with a response, and with several
} bf_census;

bf_census bf_census_of(const bf_distinct *distinct, size_t output);

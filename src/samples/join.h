// Joining sample sets end to end.
#pragma once

#include "samples/samples.h"

// Adds the rows of `more`, aligned. After a failure, `samples` is only good for freeing.
bool bf_append_samples(boolfit_samples *samples, const boolfit_samples *more, boolfit_error *error);

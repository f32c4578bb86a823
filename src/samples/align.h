// Matching the columns of samples to those of a circuit or of other samples.
#pragma once

#include "samples/samples.h"

// The samples with the columns of `ports`: by name where both sides have names, and otherwise by
// position. If `ports` has no outputs, those of the samples are ignored. Returns `samples` when
// they need no change, and otherwise a new set, also stored in `*copy` for the caller to free.
const boolfit_samples *bf_align_samples(const boolfit_samples *samples, const bf_ports *ports,
                                        boolfit_samples **copy, boolfit_error *error);

// One round of a race: some learners on some folds, in parallel.
#pragma once

#include "select/heats.h"

// Fits the models that are marked, on the first fold, and enters what they offer.
bool bf_run_first_fold(bf_heats *heats, const bool *marked, boolfit_error *error);
// Scores the racing entrants on the next folds. A round that is stopped, or in which the favourite
// is not found again, counts for nothing.
bool bf_run_more_folds(bf_heats *heats, const bf_fit *favourite, size_t folds,
                       boolfit_error *error);

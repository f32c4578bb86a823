// The steps of one output's race, and what they share.
#pragma once

#include "select/race.h"

// Below this share of the input space, what a fit remembers is not worth counting.
#define BF_NOTABLE_COVERAGE 0.005
// For the folds after the first, at effort 1.
#define BF_RACE_WORK 5e8
enum { BF_USUAL_FOLDS = 10, BF_ENOUGH_HELD_OUT = 20000 }; // rows; more would sharpen little

typedef struct {
  bf_race *race;
  const bf_race_entry *entry;
  uint64_t *work; // of each model's latest fit
  size_t folds_run;
  bf_trial refit;         // on all rows; `model` is NULL until it has run
  double fitted_accuracy; // of the circuit to be written, on all rows; set by the refit
} bf_heats;

// Fits the learners on the first fold, cheapest first, until one explains the rows.
bool bf_run_stages(bf_heats *heats, boolfit_error *error);
// Whether an entrant makes the stages after this one pointless.
bool bf_is_settled(const bf_heats *heats, bf_stage stage);
// Scores the entrants that could still win on more folds, while the effort lasts.
bool bf_run_further_folds(bf_heats *heats, boolfit_error *error);
// Fits a model on all rows: as the wanted candidate was fitted, or for NULL as --model asks.
bool bf_fit_all_rows(bf_heats *heats, const bf_model *model, const bf_fit *wanted,
                     boolfit_error *error);
// Refits the chosen entrant where that is worth it, and keeps the result unless it is clearly
// worse.
bool bf_run_refit(bf_heats *heats, boolfit_error *error);

static inline void bf_show_progress(const bf_heats *heats, const char *activity, double fraction) {
  if (heats->entry->shows_progress) bf_report_progress(heats->entry->plan->run, activity, fraction);
}

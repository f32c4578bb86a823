// One fit of one learner, and the scores of the circuits that it offers.
#pragma once

#include "select/plan.h"

// A circuit with its description. Its text and memo live in the arena of its graph.
typedef struct {
  const bf_model *model;
  const char *spec, *summary;
  bool named, one_fold;
  bf_aig aig;
  bf_lit root;
  bf_size size;
  json_t *details;
  const void *memo;
} bf_fit;

void bf_fit_free(bf_fit *fit);
// Builds its gates inside another graph, which a lack of memory marks.
bf_lit bf_fit_import(bf_aig *into, const bf_fit *fit);

static inline bool bf_fit_is_constant(const bf_fit *fit) {
  return bf_node_of(fit->root) == 0;
}

// On how many of some rows to count a fit's errors. One that remembers its rows has gates in
// proportion, so that checking all of them would take time with their square.
size_t bf_rows_to_check(const bf_fit *fit, size_t rows);

typedef struct {
  bf_fit fit;       // has gates only if the trial keeps circuits
  uint64_t *misses; // on the test rows
} bf_offered;

typedef struct {
  const bf_plan *plan;
  const bf_model *model;
  bf_task task;           // the caller may add to what bf_trial_new fills in
  const bf_dataset *test; // NULL for none
  bool keeps_circuits;    // and ignores those that the plan does not allow

  bf_arena arena;
  bf_offered *offers;
  size_t count, capacity;
} bf_trial;

bf_trial bf_trial_new(const bf_plan *plan, const bf_model *model, const bf_dataset *train,
                      const bf_dataset *test);
// Gives the task the memos of those fits that are its own learner's.
void bf_trial_add_siblings(bf_trial *trial, const bf_fit *const *siblings, size_t count);
bool bf_trial_run(bf_trial *trial, boolfit_error *error);
// NULL if the spec was not offered.
bf_offered *bf_trial_find(const bf_trial *trial, const char *spec);
// Moves a fit out of the trial.
bf_fit bf_trial_take(bf_offered *offer);
void bf_trial_free(bf_trial *trial);

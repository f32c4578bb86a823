#include "select/race.h"

#include "select/heats.h"

#include <math.h>

static size_t count_folds(const bf_plan *plan, size_t rows, double coverage) {
  if (rows < 2 || (coverage == 1 && plan->kind != BF_PRESET)) return 0;
  if (plan->folds > 0) return BF_MIN((size_t)plan->folds, rows);
  // A search needs held-out rows for its choice even when no estimate is asked for.
  if (plan->folds == 0 && plan->kind == BF_ONE_MODEL) return 0;
  return BF_MIN(BF_MAX(BF_USUAL_FOLDS, (rows + BF_ENOUGH_HELD_OUT - 1) / BF_ENOUGH_HELD_OUT), rows);
}

// Equally exact circuits for a whole truth table are one function, so the name of any is its name.
static void borrow_a_name(bf_race *race, bf_entrant *chosen) {
  for (size_t i = 0; i < race->standings.count && bf_entrant_is_exact(chosen) && !chosen->fit.named;
       i++) {
    const bf_entrant *other = &race->standings.entrants[i];
    if (!other->fit.named || !bf_entrant_is_exact(other)) continue;
    chosen->fit.summary = other->fit.summary;
    chosen->fit.named = true;
  }
}

// The winner of many on the held-out rows may be the luckiest, which the estimate sees through.
static bool won_by_luck(const bf_heats *heats, bf_estimate estimate) {
  const bf_race *race = heats->race;
  if (heats->entry->plan->kind != BF_SEARCH || race->chosen->fit.named ||
      race->coverage >= BF_NOTABLE_COVERAGE)
    return false;
  return race->standings.entrants[0].state == BF_RACING &&
         estimate.accuracy.value <= bf_entrant_accuracy(race->standings.entrants);
}

static bf_estimate estimate_winner(const bf_heats *heats, bf_estimate estimate) {
  const bf_race *race = heats->race;
  // Later folds had luck that the written circuit, which follows the first, did not have.
  if (heats->fitted_accuracy < estimate.accuracy.low)
    estimate = bf_estimate_held_out(&race->standings, heats->entry->data, race->folds, 1);
  if (race->coverage >= BF_NOTABLE_COVERAGE) estimate.seen_accuracy = heats->fitted_accuracy;
  return estimate;
}

static bool run_folds_or_refit(void *context, size_t index, boolfit_error *error) {
  bf_heats *heats = context;
  const bf_plan *plan = heats->entry->plan;
  if (index == 0) return bf_run_stages(heats, error) && bf_run_further_folds(heats, error);
  return bf_stopped(plan->run) || bf_fit_all_rows(heats, &plan->models[1], NULL, error);
}

static bool run_heats(bf_heats *heats, boolfit_error *error) {
  const bf_plan *plan = heats->entry->plan;
  bool refits_now =
      heats->race->folds && plan->kind == BF_ONE_MODEL && plan->models[1].learner->refits_afresh;
  return bf_parallel(plan->run, 1 + refits_now, run_folds_or_refit, heats, error);
}

static bool finish(bf_heats *heats, boolfit_error *error) {
  bf_race *race = heats->race;
  const bf_dataset *data = heats->entry->data;
  bf_entrant *chosen = bf_choose(&race->standings, bf_all_evidence(&race->standings));
  race->chosen = chosen;
  if (!race->folds) {
    if (race->coverage < 1) return true;
    borrow_a_name(race, chosen);
    race->estimate = bf_estimate_exhaustive(chosen, data);
    return true;
  }
  bf_estimate estimate =
      bf_estimate_held_out(&race->standings, data, race->folds, heats->folds_run);
  if (won_by_luck(heats, estimate)) race->chosen = race->standings.entrants;
  bf_show_progress(heats, "fitting all rows", 0.9);
  if (!bf_run_refit(heats, error)) return false;
  if (heats->entry->plan->folds != 0) race->estimate = estimate_winner(heats, estimate);
  return true;
}

bool bf_race_run(bf_race *race, const bf_race_entry *entry, boolfit_error *error) {
  const bf_plan *plan = entry->plan;
  const bf_dataset *data = entry->data;
  *race = (bf_race){
      .labels = bf_count_labels(data),
      .coverage = plan->complete ? 1 : ldexp((double)data->rows.rows, -(int)data->rows.columns),
      .estimate = {BF_NO_ESTIMATE, {NAN, NAN, NAN}, 0, NAN}};
  race->folds = count_folds(plan, data->rows.rows, race->coverage);
  race->standings.strict = !race->folds || plan->kind == BF_PRESET;
  race->standings.coverage = race->standings.strict ? 0 : race->coverage;
  race->notes = BF_NEW(&race->arena, const char *, plan->model_count);
  bf_heats heats = {race, entry, BF_NEW(&race->arena, uint64_t, plan->model_count),
                    .fitted_accuracy = NAN};
  if (race->arena.failed) return bf_no_memory(error);
  bool done = run_heats(&heats, error) && finish(&heats, error);
  bf_trial_free(&heats.refit);
  return done;
}

void bf_race_free(bf_race *race) {
  for (size_t i = 0; i < race->standings.count; i++) bf_fit_free(&race->standings.entrants[i].fit);
  bf_fit_free(&race->refit);
  bf_arena_free(&race->arena);
  *race = (bf_race){0};
}

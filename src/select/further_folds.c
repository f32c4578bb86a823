// Who stays in a race after its first fold, and for how long.
#include "select/round.h"

#include <math.h>

enum { ROUND_FOLDS = 2 };
// Work at effort 1. Once the answer is exact, more folds only narrow its interval.
static const double CONFIRMING_WORK = 5e7, WORK_PER_ROW = 1.2e5;
static const double CLEAR_DEFICIT = 3;

static void retire_the_beaten(bf_standings *standings) {
  bf_evidence evidence = bf_all_evidence(standings);
  const bf_entrant *best = bf_most_accurate(standings, evidence);
  for (size_t i = 0; i < standings->count; i++) {
    bf_entrant *entrant = &standings->entrants[i];
    if (entrant->state != BF_RACING) continue;
    if (bf_deficit(standings, entrant, best, evidence) > CLEAR_DEFICIT) entrant->state = BF_BEATEN;
    else if (entrant->fit.one_fold) entrant->state = BF_DROPPED;
  }
}

static double racing_work(const bf_heats *heats, const bf_model *model) {
  const bf_standings *standings = &heats->race->standings;
  for (size_t i = 0; i < standings->count; i++)
    if (standings->entrants[i].state == BF_RACING && standings->entrants[i].fit.model == model)
      return (double)heats->work[model - heats->entry->plan->models];
  return 0;
}

static double fold_work(const bf_heats *heats) {
  const bf_plan *plan = heats->entry->plan;
  double work = 0;
  for (size_t i = 0; i < plan->model_count; i++) work += racing_work(heats, &plan->models[i]);
  return work;
}

// Drops the costly entrants that are furthest behind until one fold fits the allowance. Entrants of
// the favourite's own learner stay, since they share its fit.
static void thin_out(bf_heats *heats, const bf_entrant *favourite, double allowance) {
  bf_standings *standings = &heats->race->standings;
  bf_evidence evidence = bf_all_evidence(standings);
  while (fold_work(heats) > allowance) {
    bf_entrant *last = NULL;
    double worst = -INFINITY;
    for (size_t i = 0; i < standings->count; i++) {
      bf_entrant *entrant = &standings->entrants[i];
      if (entrant->state != BF_RACING || entrant->fit.model == favourite->fit.model ||
          racing_work(heats, entrant->fit.model) < allowance / 50)
        continue;
      double deficit = bf_deficit(standings, entrant, favourite, evidence);
      if (deficit < worst) continue;
      last = entrant;
      worst = deficit;
    }
    if (!last) return;
    last->state = BF_DROPPED;
  }
}

bool bf_run_further_folds(bf_heats *heats, boolfit_error *error) {
  const bf_plan *plan = heats->entry->plan;
  bf_standings *standings = &heats->race->standings;
  size_t folds = heats->race->folds;
  bool runs_all = plan->folds > 0;
  double budget = fmin(bf_is_settled(heats, BF_LAST_RESORT) ? CONFIRMING_WORK : BF_RACE_WORK,
                       WORK_PER_ROW * (double)heats->entry->data->rows.rows) *
                  fmax(plan->effort, 0.25);
  while (heats->folds_run < folds && !bf_stopped(plan->run)) {
    bf_evidence evidence = bf_all_evidence(standings);
    const bf_entrant *favourite = bf_choose(standings, evidence);
    const bf_entrant *best = bf_most_accurate(standings, evidence);
    if (plan->kind != BF_PRESET) retire_the_beaten(standings);
    if (favourite->fit.one_fold) break;
    size_t count =
        BF_MIN(plan->kind == BF_SEARCH ? ROUND_FOLDS : BF_USUAL_FOLDS, folds - heats->folds_run);
    if (!runs_all) {
      double least = fmax(1, racing_work(heats, favourite->fit.model));
      if (evidence.rows >= BF_ENOUGH_HELD_OUT || least > budget) break;
      thin_out(heats, best->state == BF_RACING ? best : favourite, budget / (double)count);
      count = (size_t)fmin((double)count, budget / fmax(1, fold_work(heats)));
      if (!count) break;
    }
    bf_show_progress(heats, "scoring on held-out rows",
                     0.6 + 0.3 * (double)heats->folds_run / (double)folds);
    size_t before = heats->folds_run;
    if (!bf_run_more_folds(heats, &favourite->fit, count, error)) return false;
    if (heats->folds_run == before) break;
    budget -= (double)count * fold_work(heats);
  }
  return true;
}

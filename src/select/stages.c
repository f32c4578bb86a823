// The first fold of a race.
#include "select/round.h"

enum { MANY_ROWS = 50000, TINY_CIRCUIT = 4, SMALL_CIRCUIT = 200 };

static const char *const activities[] = {[BF_ON_REQUEST] = "fitting",
                                         [BF_QUICK] = "trying quick models",
                                         [BF_FORMULAS] = "looking for formulas",
                                         [BF_STRUCTURE] = "looking for structure",
                                         [BF_ENSEMBLES] = "trying ensembles",
                                         [BF_LAST_RESORT] = "trying long searches"};

// A circuit explains the rows only if it is much shorter than they are.
bool bf_is_settled(const bf_heats *heats, bf_stage stage) {
  const bf_standings *standings = &heats->race->standings;
  size_t rows = heats->entry->data->rows.rows;
  for (size_t i = 0; i < standings->count; i++) {
    const bf_entrant *entrant = &standings->entrants[i];
    size_t gates = entrant->fit.size.gates;
    if (!bf_entrant_is_exact(entrant)) continue;
    if (entrant->fit.named || bf_fit_is_constant(&entrant->fit)) return true;
    size_t small = stage >= BF_STRUCTURE ? SMALL_CIRCUIT : TINY_CIRCUIT;
    if (stage >= BF_FORMULAS && gates <= small && 16 * (gates + 1) <= rows) return true;
  }
  return false;
}

// On many rows, these two stages each keep one thread busy for seconds, so they run side by side.
static bf_stage stage_of(const bf_heats *heats, const bf_learner *learner) {
  bool merged = learner->stage == BF_ENSEMBLES && heats->entry->data->rows.rows >= MANY_ROWS;
  return merged ? BF_STRUCTURE : learner->stage;
}

bool bf_run_stages(bf_heats *heats, boolfit_error *error) {
  const bf_plan *plan = heats->entry->plan;
  bool *marked = BF_NEW(&heats->race->arena, bool, plan->model_count);
  if (!marked) return bf_no_memory(error);
  for (bf_stage stage = BF_ON_REQUEST; stage <= BF_LAST_RESORT; stage++) {
    for (size_t i = 0; i < plan->model_count; i++) {
      const bf_learner *learner = plan->models[i].learner;
      marked[i] = (plan->kind != BF_SEARCH || stage_of(heats, learner) == stage) &&
                  (!plan->siblings_only || i == 0 || learner->reads_siblings);
    }
    bf_show_progress(heats, activities[stage], 0.1 * stage);
    if (!bf_run_first_fold(heats, marked, error)) return false;
    if (plan->kind != BF_SEARCH || bf_is_settled(heats, stage)) break;
  }
  // A model that was asked for by name is written however poor it is.
  bf_standings *standings = &heats->race->standings;
  if (plan->kind != BF_SEARCH && standings->count > 1) standings->entrants[0].state = BF_BEATEN;
  return true;
}

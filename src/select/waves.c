#include "select/waves.h"

enum { LEAST_WAVE = 2, MOST_RETRIES = 4 };

// Some outputs that race side by side.
typedef struct {
  bf_search *search;
  const bf_plan *plan;
  const size_t *outputs;
  bool second_try; // the new race stands only if it names the function
  const bf_fit **siblings;
  size_t sibling_count;
  bf_race *races;
  atomic_size_t *finished;
} wave;

static bool race_output(void *context, size_t index, boolfit_error *error) {
  const wave *self = context;
  size_t outputs = self->search->samples->ports.outputs;
  bf_arena arena = {0};
  bf_dataset data = bf_dataset_of_output(&arena, &self->search->distinct, self->outputs[index]);
  // An output that no row gives is free, and 0 is its smallest circuit.
  if (!data.rows.rows)
    data = (bf_dataset){.rows = bf_bits_new(&arena, 1, data.rows.columns),
                        .labels = BF_NEW(&arena, uint64_t, bf_padded_words(1))};
  bf_race_entry entry = {self->plan, &data, self->siblings, self->sibling_count, outputs == 1};
  bool done = !arena.failed && bf_race_run(&self->races[index], &entry, error);
  if (self->finished && outputs > 1)
    bf_report_progress(self->plan->run, "learning the outputs",
                       (double)++*self->finished / (double)outputs);
  return bf_arena_finish(&arena, error) && done;
}

static bool is_better_named(const bf_race *race, const bf_race *old) {
  return bf_race_winner(race)->named &&
         bf_entrant_accuracy(race->chosen) >= bf_entrant_accuracy(old->chosen);
}

static bool run_wave(wave self, size_t count, boolfit_error *error) {
  bf_search *search = self.search;
  size_t outputs = search->samples->ports.outputs;
  bf_arena arena = {0};
  self.races = BF_NEW(&arena, bf_race, count);
  self.siblings = BF_NEW(&arena, const bf_fit *, outputs);
  if (arena.failed) return bf_arena_finish(&arena, error);
  for (size_t i = 0; i < outputs; i++)
    if (search->races[i].chosen)
      self.siblings[self.sibling_count++] = bf_race_winner(&search->races[i]);
  bool done = bf_parallel(self.plan->run, count, race_output, &self, error);
  for (size_t i = 0; i < count; i++) {
    bf_race *old = &search->races[self.outputs[i]], *race = &self.races[i];
    bool stands = done && (!self.second_try || is_better_named(race, old));
    bf_race_free(stands ? old : race);
    if (stands) *old = *race;
  }
  bf_arena_free(&arena);
  return done;
}

// Waves of growing size: later outputs learn from earlier ones, whatever the thread count.
static bool race_all(bf_search *search, size_t *order, boolfit_error *error) {
  size_t outputs = search->samples->ports.outputs;
  atomic_size_t finished = 0;
  for (size_t i = 0; i < outputs; i++) order[i] = i;
  for (size_t first = 0, count; first < outputs; first += count) {
    count = BF_MIN(BF_MAX(first, LEAST_WAVE), outputs - first);
    wave next = {search, &search->plan, order + first, .finished = &finished};
    if (!run_wave(next, count, error)) return false;
  }
  return true;
}

static size_t list_the_unnamed(const bf_search *search, size_t *order, bool backwards) {
  size_t outputs = search->samples->ports.outputs, count = 0;
  for (size_t i = 0; i < outputs; i++) {
    size_t output = backwards ? outputs - 1 - i : i;
    if (!bf_race_winner(&search->races[output])->named) order[count++] = output;
  }
  return count;
}

// What explains one output may explain its neighbour, and that the next, in either direction.
static bool retry_the_unnamed(bf_search *search, size_t *order, boolfit_error *error) {
  bf_plan plan = search->plan;
  plan.siblings_only = true;
  size_t before = search->samples->ports.outputs;
  for (size_t pass = 0; pass < MOST_RETRIES && !bf_stopped(plan.run); pass++) {
    size_t unnamed = list_the_unnamed(search, order, pass % 2);
    if (unnamed == before) break;
    before = unnamed;
    for (size_t i = 0; i < unnamed; i += LEAST_WAVE)
      if (!run_wave((wave){search, &plan, order + i, .second_try = true},
                    BF_MIN(LEAST_WAVE, unnamed - i), error))
        return false;
  }
  return true;
}

bool bf_race_outputs(bf_search *search, size_t *order, boolfit_error *error) {
  return race_all(search, order, error) && retry_the_unnamed(search, order, error);
}

bool bf_race_again(bf_search *search, const bf_plan *plan, const size_t *outputs, size_t count,
                   boolfit_error *error) {
  return run_wave((wave){search, plan, .outputs = outputs}, count, error);
}

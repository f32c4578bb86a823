#include "select/search.h"

#include "circuit/cone.h"
#include "circuit/optimise.h"

#include <stdlib.h>

enum { LEAST_WAVE = 2, MOST_RETRIES = 4, ROUGH_CIRCUIT = 24 };
enum { FEW_LABELS = 200 }; // so few are searched in less time than ABC takes to start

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

static bf_lit import_winner(bf_aig *aig, const bf_race *race) {
  const bf_fit *fit = bf_race_winner(race);
  bf_lit root;
  bf_cone_import(aig, &fit->aig, &fit->root, 1, NULL, &root);
  return root;
}

static int compare_gates(const void *first, const void *second, void *all) {
  const bf_race *races = all;
  size_t a = *(const size_t *)first, b = *(const size_t *)second;
  size_t a_gates = bf_race_winner(&races[a])->size.gates,
         b_gates = bf_race_winner(&races[b])->size.gates;
  if (a_gates != b_gates) return a_gates < b_gates ? -1 : 1;
  return a < b ? -1 : 1;
}

// Each output has raced under the whole gate limit, since outputs may share gates. If together they
// pass it, the small ones keep their circuits and the rest race again for equal shares.
static bool share_the_gates(bf_search *search, size_t *order, boolfit_error *error) {
  size_t outputs = search->samples->ports.outputs, limit = search->plan.limits.gates;
  if (limit == SIZE_MAX || outputs == 1) return true;
  for (size_t i = 0; i < outputs; i++) order[i] = i;
  qsort_r(order, outputs, sizeof *order, compare_gates, search->races);
  bf_aig aig = bf_aig_new(search->samples->ports.inputs);
  size_t kept = 0, used = 0;
  for (size_t i = 0; i < outputs; i++) {
    import_winner(&aig, &search->races[order[i]]);
    size_t total = bf_aig_gates(&aig);
    if (kept < i || total > limit) continue;
    // A formula is worth more than its share, as long as the rest can still have rough circuits.
    size_t left = outputs - i, reserve = BF_MIN(ROUGH_CIRCUIT * (left - 1), limit / 4);
    bool named = bf_race_winner(&search->races[order[i]])->named;
    if (total - used > 2 * (limit - used) / left && !(named && total + reserve <= limit)) continue;
    kept++;
    used = total;
  }
  bool fits = bf_aig_gates(&aig) <= limit;
  if (!bf_arena_finish(&aig.arena, error)) return false;
  if (fits || kept == outputs) return true;
  bf_plan plan = search->plan;
  plan.limits.gates = (limit - used) / (outputs - kept);
  return run_wave((wave){search, &plan, .outputs = order + kept}, outputs - kept, error);
}

bool bf_search_run(bf_search *search, const boolfit_samples *samples,
                   const bf_search_options *options, const bf_run *run, boolfit_error *error) {
  *search = (bf_search){.samples = samples};
  if (!bf_plan_make(&search->plan, options, run, &search->arena, error)) return false;
  if (!samples->ports.outputs || !samples->inputs.rows)
    return bf_fail(error, BOOLFIT_BAD_INPUT, "the samples have no %s to learn from",
                   samples->inputs.rows ? "outputs" : "rows");
  if (samples->inputs.rows > UINT32_MAX)
    return bf_fail(error, BOOLFIT_BAD_INPUT, "the samples have more than 4,294,967,295 rows");
  search->plan.complete = samples->complete;
  search->plan.input_names = samples->ports.input_names;
  search->distinct = bf_distinct_inputs(&search->arena, samples, (uint64_t)run->seed, run);
  search->races = BF_NEW(&search->arena, bf_race, samples->ports.outputs);
  size_t *order = BF_NEW(&search->arena, size_t, samples->ports.outputs);
  if (search->arena.failed) return bf_no_memory(error);
  return race_all(search, order, error) && retry_the_unnamed(search, order, error) &&
         share_the_gates(search, order, error);
}

void bf_search_free(bf_search *search) {
  for (size_t i = 0; search->races && i < search->samples->ports.outputs; i++)
    bf_race_free(&search->races[i]);
  bf_arena_free(&search->arena);
}

boolfit_circuit *bf_search_circuit(bf_search *search, boolfit_error *error) {
  const bf_ports *ports = &search->samples->ports;
  const bf_plan *plan = &search->plan;
  bf_lit *roots = BF_NEW(&search->arena, bf_lit, ports->outputs);
  if (!roots) return (void)bf_no_memory(error), NULL;
  bf_aig aig = bf_aig_new(ports->inputs);
  for (size_t i = 0; i < ports->outputs; i++) roots[i] = import_winner(&aig, &search->races[i]);
  bool done = true;
  if (plan->optimises && !aig.arena.failed && !bf_stopped(plan->run)) {
    bf_report_progress(plan->run, "optimising the circuit", 0.95);
    bf_optimise_parameters parameters = {.limits = plan->limits,
                                         .effort = plan->effort,
                                         .brief = search->samples->inputs.rows * ports->outputs <=
                                                  FEW_LABELS,
                                         .run = plan->run};
    bf_optimise_statistics statistics = {0};
    done = bf_optimise(&aig, roots, ports->outputs, &parameters, &statistics, error);
    search->abc_trouble = statistics.trouble;
  }
  boolfit_circuit *circuit = done ? bf_circuit_new(ports, &aig, roots, error) : NULL;
  bf_aig_free(&aig);
  return circuit;
}

#include "study/sensitivity.h"

#include "base/random.h"
#include "circuit/simulate.h"
#include "kernels/count.h"
#include "study/neighbours.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 2048 };

typedef struct {
  const bf_source *source;
  const bf_sensitivity_parameters *parameters;
  bf_changes *changes;
  bf_neighbours neighbours; // of a file
} probe;

// Flips one input or, for an index past the last, random ones.
static void perturb(const probe *self, size_t input, uint64_t *row, bf_random *random) {
  size_t inputs = self->source->ports.inputs;
  if (input < inputs) row[input / 64] ^= 1ull << input % 64;
  for (size_t i = 0; input == inputs && i < inputs; i++)
    row[i / 64] ^= (uint64_t)(bf_random_uniform(random) < self->parameters->flip) << i % 64;
}

static bool ask_source(const probe *self, size_t input, bf_random *random, bf_changes *changes,
                       boolfit_error *error) {
  bf_run run = *self->parameters->run;
  run.seed = bf_random_bits(random);
  size_t rows = self->parameters->rows;
  boolfit_samples *samples = bf_source_draw(self->source, rows, 1, &run, error);
  if (!samples) return false;
  const bf_bits *after = &samples->outputs;
  const uint64_t *before =
      bf_duplicate(&samples->arena, after->words, after->rows * after->stride, sizeof *before);
  for (size_t row = 0; row < rows; row++)
    perturb(self, input, bf_bits_row(&samples->inputs, row), random);
  run.seed = bf_random_bits(random);
  bool answered =
      before ? bf_source_answer(self->source, samples, &run, error) : bf_no_memory(error);
  const bf_count_kernels *count = bf_count_kernels_get();
  for (size_t i = 0; answered && i < after->rows; i++)
    changes[i] = (bf_changes){
        rows, count->differing(before + i * after->stride, bf_bits_row(after, i), after->stride)};
  boolfit_samples_free(samples);
  return answered;
}

static int compare_inputs(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

// A circuit needs random bits only for the inputs that it reads, and takes them as columns.
static bool ask_circuit(const probe *self, size_t input, bf_random *random, bf_changes *changes,
                        boolfit_error *error) {
  const bf_schedule *schedule = &self->source->circuit->schedule;
  const bf_ports *ports = &self->source->ports;
  size_t rows = self->parameters->rows;
  for (size_t i = 0; i < ports->outputs; i++) changes[i] = (bf_changes){rows, 0};
  if (!bsearch(&(uint32_t){input}, schedule->inputs, schedule->input_count,
               sizeof *schedule->inputs, compare_inputs))
    return true;

  bf_arena arena = {0};
  bf_bits columns = bf_bits_new_padded(&arena, ports->inputs, BF_MIN(rows, BATCH_ROWS));
  bf_bits before = bf_bits_new_padded(&arena, ports->outputs, columns.columns);
  bf_bits after = bf_bits_new_padded(&arena, ports->outputs, columns.columns);
  const bf_count_kernels *count = bf_count_kernels_get();
  bool done = !arena.failed;
  for (size_t first = 0; done && first < rows; first += BATCH_ROWS) {
    before.columns = after.columns = columns.columns = BF_MIN(rows - first, BATCH_ROWS);
    size_t words = bf_words(columns.columns);
    for (size_t i = 0; i < schedule->input_count; i++)
      bf_random_words(random, bf_bits_row(&columns, schedule->inputs[i]), words);
    done = bf_answer_columns(schedule, &columns, &before, error);
    for (size_t word = 0; word < words; word++) bf_bits_row(&columns, input)[word] ^= ~0ull;
    done = done && bf_answer_columns(schedule, &columns, &after, error);
    for (size_t i = 0; i < ports->outputs; i++)
      changes[i].changed +=
          count->differing(bf_bits_row(&before, i), bf_bits_row(&after, i), words);
  }
  return bf_arena_finish(&arena, error) && done;
}

// A file holds a pair only by luck, unless it is most of a truth table. A pair one flip apart would
// be met from both ends, so it counts from the end where that input is 0.
static bool ask_file(const probe *self, size_t input, bf_random *random, bf_changes *changes,
                     boolfit_error *error) {
  const bf_distinct *distinct = self->parameters->file;
  bool alone = input < distinct->rows.columns,
       all = alone && distinct->rows.rows <= self->parameters->rows;
  bf_arena arena = {0};
  uint64_t *row = BF_NEW(&arena, uint64_t, distinct->rows.stride);
  for (size_t i = 0; row && i < (all ? distinct->rows.rows : self->parameters->rows); i++) {
    size_t from = all ? i : bf_random_below(random, distinct->rows.rows);
    if (alone && !bf_may_have_neighbour(&self->neighbours, from, input)) continue;
    memcpy(row, bf_bits_row(&distinct->rows, from), distinct->rows.stride * sizeof *row);
    if (alone && bf_bit(row, input)) continue;
    perturb(self, input, row, random);
    size_t to = bf_distinct_find(distinct, row);
    for (size_t output = 0; to != SIZE_MAX && output < distinct->labels.rows; output++) {
      bf_majority_kind before = bf_majority_at(distinct, output, from);
      bf_majority_kind after = bf_majority_at(distinct, output, to);
      changes[output].pairs += before && after;
      changes[output].changed += before && after && before != after;
    }
  }
  return bf_arena_finish(&arena, error);
}

static bool measure_one(void *context, size_t input, boolfit_error *error) {
  const probe *self = context;
  const bf_run *run = self->parameters->run;
  if (bf_stopped(run)) return bf_fail(error, BOOLFIT_STOPPED, "stopped");
  bf_report_progress(run, "measuring influence", (double)input / self->source->ports.inputs);
  bf_random random = {bf_subseed(run->seed, input)};
  bf_changes *changes = self->changes + input * self->source->ports.outputs;
  if (self->parameters->file) return ask_file(self, input, &random, changes, error);
  bool one_input_of_a_circuit = self->source->circuit && input < self->source->ports.inputs;
  return (one_input_of_a_circuit ? ask_circuit : ask_source)(self, input, &random, changes, error);
}

bool bf_measure_sensitivity(const bf_source *source, const bf_sensitivity_parameters *parameters,
                            bf_changes *changes, boolfit_error *error) {
  bf_arena arena = {0};
  probe self = {source, parameters, .changes = changes};
  if (parameters->file) self.neighbours = bf_neighbours_new(&arena, &parameters->file->rows);
  bool done = !arena.failed &&
              bf_parallel(parameters->run, source->ports.inputs + 1, measure_one, &self, error);
  return bf_arena_finish(&arena, error) && done;
}

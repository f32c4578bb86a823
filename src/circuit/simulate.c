#include "circuit/simulate.h"

#include "kernels/transpose.h"

#include <string.h>

enum { MOST_WIDE_SLOTS = 4096 }; // a megabyte
enum { ROWS_PER_JOB = 1 << 15 };

typedef struct {
  bf_schedule schedule;
  bf_bits slots;
  const bf_transpose_kernels *transpose;
} simulator;

// Fills the slots of the inputs with `words` words of each, from word `first` on.
typedef void loader(const simulator *self, const bf_bits *source, size_t first, size_t words);

static void load_columns(const simulator *self, const bf_bits *columns, size_t first,
                         size_t words) {
  for (size_t i = 0; i < self->schedule.input_count; i++) {
    size_t input = self->schedule.inputs[i];
    memcpy(bf_bits_row(&self->slots, input + 1), bf_bits_row(columns, input) + first,
           words * sizeof(uint64_t));
  }
}

// Only the words of a row that hold a used input are transposed.
static void load_rows(const simulator *self, const bf_bits *rows, size_t first, size_t words) {
  const uint32_t *inputs = self->schedule.inputs;
  size_t count = self->schedule.input_count, height = BF_MIN(64 * words, rows->rows - 64 * first);
  for (size_t i = 0; i < count; i++) {
    size_t word = inputs[i] / 64;
    if (i + 1 < count && inputs[i + 1] / 64 == word) continue;
    self->transpose->strip(bf_bits_row(rows, 64 * first) + word, rows->stride, height,
                           bf_bits_row(&self->slots, 64 * word + 1), self->slots.stride,
                           inputs[i] % 64 + 1);
  }
}

static void store_roots(const simulator *self, bf_bits *result, size_t first, size_t words) {
  for (size_t i = 0; i < result->rows; i++) {
    bf_lit root = self->schedule.roots[i];
    const uint64_t *value = bf_bits_row(&self->slots, bf_node_of(root));
    uint64_t *to = bf_bits_row(result, i) + first, flip = -(uint64_t)bf_is_negated(root);
    for (size_t w = 0; w < words; w++) to[w] = value[w] ^ flip;
    to[words - 1] &= bf_word_mask(result->columns, first + words - 1);
  }
}

// Fills in a range of the samples, which starts at a whole word. False for a lack of memory.
static bool run_schedule(const bf_schedule *schedule, const bf_bits *source, loader *load,
                         bf_range range, bf_bits *result) {
  bf_arena scratch = {0};
  size_t total = bf_words(range.count), end = range.first / 64 + total;
  size_t width = total > BF_WIDE_SLOT / 2 && schedule->live_slots <= MOST_WIDE_SLOTS
                     ? BF_WIDE_SLOT
                     : BF_NARROW_SLOT;
  simulator self = {*schedule, bf_bits_new(&scratch, schedule->slots, 64 * width),
                    bf_transpose_kernels_get()};
  const bf_gate_kernels *gates = bf_gate_kernels_get();
  for (size_t first = range.first / 64; first < end && !scratch.failed; first += width) {
    size_t words = BF_MIN(width, end - first);
    load(&self, source, first, words);
    gates->run(schedule->steps, schedule->step_count, self.slots.words, width);
    store_roots(&self, result, first, words);
  }
  return bf_arena_finish(&scratch, NULL);
}

static bf_bits simulate(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count,
                        const bf_bits *source, size_t samples, loader *load) {
  bf_arena scratch = {0};
  bf_bits result = bf_bits_new_padded(arena, count, samples);
  bf_schedule schedule = bf_schedule_new(&scratch, aig, roots, count);
  arena->failed = arena->failed || scratch.failed ||
                  !run_schedule(&schedule, source, load, (bf_range){0, samples}, &result);
  bf_arena_free(&scratch);
  return result;
}

bf_bits bf_simulate(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count,
                    const bf_bits *columns) {
  return simulate(arena, aig, roots, count, columns, columns->columns, load_columns);
}

bf_bits bf_simulate_rows(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count,
                         const bf_bits *rows) {
  return simulate(arena, aig, roots, count, rows, rows->rows, load_rows);
}

typedef struct {
  const bf_schedule *schedule;
  const bf_bits *rows;
  bf_bits *answers;
  const bf_run *run;
} answering;

static bool answer_range(void *context, bf_range range, boolfit_error *error) {
  const answering *self = context;
  if (bf_stopped(self->run)) return bf_fail(error, BOOLFIT_STOPPED, "stopped");
  return run_schedule(self->schedule, self->rows, load_rows, range, self->answers) ||
         bf_no_memory(error);
}

bool bf_answer_rows(const bf_schedule *schedule, const bf_bits *rows, bf_bits *answers,
                    const bf_run *run, boolfit_error *error) {
  return bf_parallel_ranges(run, rows->rows, ROWS_PER_JOB, answer_range,
                            &(answering){schedule, rows, answers, run}, error);
}

bool bf_answer_columns(const bf_schedule *schedule, const bf_bits *columns, bf_bits *answers,
                       boolfit_error *error) {
  return run_schedule(schedule, columns, load_columns, (bf_range){0, columns->columns}, answers) ||
         bf_no_memory(error);
}

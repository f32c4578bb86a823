#include "circuit/compare.h"

#include "base/random.h"
#include "circuit/cone.h"
#include "circuit/schedule.h"
#include "circuit/simulate.h"
#include "kernels/count.h"

enum {
  BATCH = 1 << 14, // patterns simulated at once
  RANDOM_BATCHES = 4,
  AIMED_PATTERNS = 4096,
  AIMING_STEPS = 1 << 20
};
static const double exhaustive_budget = 0x1p32; // gates x patterns
static const float rare = 0x1p-10f;

// `root` is 1 where the circuits differ.
typedef struct {
  bf_arena arena;
  bf_aig aig;
  bf_lit root;
  bf_schedule schedule;
  bf_bits patterns; // one vector for each input
  bf_random random;
} miter;

static void build(miter *self, const boolfit_circuit *a, const boolfit_circuit *b) {
  size_t count = a->ports.outputs;
  bf_lit *first = BF_NEW(&self->arena, bf_lit, count),
         *second = BF_NEW(&self->arena, bf_lit, count);
  if (self->arena.failed) return;
  bf_cone_import(&self->aig, &a->aig, a->outputs, count, NULL, first);
  bf_cone_import(&self->aig, &b->aig, b->outputs, count, NULL, second);
  for (size_t i = 0; i < count; i++) first[i] = bf_xor(&self->aig, first[i], second[i]);
  self->root = bf_or_all(&self->aig, first, count);
  self->schedule = bf_schedule_new(&self->arena, &self->aig, &self->root, 1);
  self->patterns = bf_bits_new_padded(&self->arena, self->aig.inputs, BATCH);
  if (self->aig.arena.failed) self->arena.failed = true;
}

static bool agrees_on_patterns(miter *self) {
  bf_bits differing = bf_simulate(&self->arena, &self->aig, &self->root, 1, &self->patterns);
  bool agree =
      !self->arena.failed && !bf_count_kernels_get()->ones(differing.words, differing.stride);
  bf_release(&self->arena, differing.words);
  return agree;
}

static uint64_t *used_input(const miter *self, size_t index) {
  return bf_bits_row(&self->patterns, self->schedule.inputs[index]);
}

// Bit `bit` of each of the 64 numbers from 64 x `word` on.
static uint64_t counting_word(uint64_t word, size_t bit) {
  return bit < 6 ? ~(~0ull / ((1ull << (1 << bit)) + 1)) : -(word >> (bit - 6) & 1);
}

static bool agrees_everywhere(miter *self) {
  size_t used = self->schedule.input_count, words = self->patterns.stride;
  for (uint64_t first = 0; first < bf_words(1ull << used); first += words) {
    for (size_t i = 0; i < used; i++)
      for (size_t w = 0; w < words; w++) used_input(self, i)[w] = counting_word(first + w, i);
    if (!agrees_on_patterns(self)) return false;
  }
  return true;
}

static void randomise(miter *self) {
  for (size_t i = 0; i < self->schedule.input_count; i++)
    bf_random_words(&self->random, used_input(self, i), self->patterns.stride);
}

static float chance_of(const float *chances, bf_lit lit) {
  return bf_is_negated(lit) ? 1 - chances[bf_node_of(lit)] : chances[bf_node_of(lit)];
}

// Gates that would seldom be 1 if their operands were independent.
static size_t find_rare_gates(miter *self, uint32_t *gates) {
  const bf_aig *aig = &self->aig;
  float *chances = BF_NEW(&self->arena, float, aig->nodes);
  size_t count = 0;
  for (size_t i = 1; chances && i < aig->nodes; i++) {
    if (i <= aig->inputs) chances[i] = 0.5f;
    else
      chances[i] = chance_of(chances, aig->node[i].left) * chance_of(chances, aig->node[i].right);
    if (chances[i] < rare) gates[count++] = i;
  }
  return count;
}

typedef struct {
  uint32_t *wanted; // for each literal, one more than the last pattern in which it was to be true
  bf_lit *stack;
} aiming;

// Works back from the gate towards inputs that raise it, without backtracking. Returns its steps.
static size_t aim(miter *self, const aiming *state, uint32_t gate, uint32_t pattern) {
  uint32_t *wanted = state->wanted, mark = pattern + 1;
  size_t height = 0, steps = 0;
  for (state->stack[height++] = 2 * gate; height; steps++) {
    bf_lit lit = state->stack[--height];
    if (wanted[lit] == mark || wanted[bf_not(lit)] == mark) continue;
    wanted[lit] = mark;
    if (!bf_is_gate(&self->aig, lit)) {
      bf_set_bit(bf_bits_row(&self->patterns, bf_node_of(lit) - 1), pattern, !bf_is_negated(lit));
      continue;
    }
    bf_node node = self->aig.node[bf_node_of(lit)];
    if (!bf_is_negated(lit)) {
      state->stack[height++] = node.left;
      state->stack[height++] = node.right;
    } else if (wanted[bf_not(node.left)] != mark && wanted[bf_not(node.right)] != mark) {
      bool left = wanted[node.right] == mark ||
                  (wanted[node.left] != mark && bf_random_bits(&self->random) & 1);
      state->stack[height++] = bf_not(left ? node.left : node.right);
    }
  }
  return steps;
}

static void aim_at_rare_gates(miter *self) {
  size_t nodes = self->aig.nodes;
  uint32_t *gates = BF_NEW(&self->arena, uint32_t, nodes);
  aiming state = {BF_NEW(&self->arena, uint32_t, 2 * nodes), BF_NEW(&self->arena, bf_lit, nodes)};
  size_t count = self->arena.failed ? 0 : find_rare_gates(self, gates), steps = 0;
  for (uint32_t pattern = 0; count && pattern < AIMED_PATTERNS && steps < AIMING_STEPS; pattern++)
    steps += aim(self, &state, gates[bf_random_below(&self->random, count)], pattern);
}

static bool agrees_on_trials(miter *self) {
  for (int batch = 0; batch < RANDOM_BATCHES; batch++) {
    randomise(self);
    if (batch == 0) aim_at_rare_gates(self);
    if (!agrees_on_patterns(self)) return false;
  }
  return true;
}

bool bf_circuits_agree(const boolfit_circuit *a, const boolfit_circuit *b, bool *agree,
                       boolfit_error *error) {
  *agree = a->ports.inputs == b->ports.inputs && a->ports.outputs == b->ports.outputs;
  if (!*agree) return true;
  miter self = {.aig = bf_aig_new(a->ports.inputs)};
  build(&self, a, b);
  if (!self.arena.failed) {
    size_t used = self.schedule.input_count;
    double work = ldexp((double)self.schedule.step_count, (int)used);
    *agree = work <= exhaustive_budget ? agrees_everywhere(&self) : agrees_on_trials(&self);
  }
  bf_aig_free(&self.aig);
  return bf_arena_finish(&self.arena, error);
}

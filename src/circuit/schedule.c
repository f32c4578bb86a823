#include "circuit/schedule.h"

// Slots are handed out from the last gate to the first. In that order a node needs a slot from its
// first mention until its own gate, and a node that was never mentioned lies outside the cone.
typedef struct {
  size_t inputs, slots, spare_count;
  uint32_t *slot_of; // 0 until the node is mentioned
  uint32_t *spare;
} allocator;

static inline uint32_t mention(allocator *self, bf_lit lit) {
  uint32_t node = bf_node_of(lit), *slot = &self->slot_of[node];
  if (node <= self->inputs) *slot = node;
  else if (!*slot) *slot = self->spare_count ? self->spare[--self->spare_count] : self->slots++;
  return 2 * *slot + bf_is_negated(lit);
}

bf_schedule bf_schedule_new(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count) {
  size_t last = aig->inputs;
  for (size_t i = 0; i < count; i++) last = BF_MAX(last, bf_node_of(roots[i]));
  size_t gates = last - aig->inputs;
  allocator self = {.inputs = aig->inputs,
                    .slots = aig->inputs + 1,
                    .slot_of = BF_NEW(arena, uint32_t, last + 1),
                    .spare = BF_NEW(arena, uint32_t, gates)};
  bf_schedule schedule = {.steps = BF_NEW(arena, bf_step, gates),
                          .inputs = BF_NEW(arena, uint32_t, aig->inputs),
                          .roots = BF_NEW(arena, bf_lit, count)};
  if (arena->failed) return schedule;

  for (size_t i = 0; i < count; i++) schedule.roots[i] = mention(&self, roots[i]);
  schedule.steps += gates;
  for (size_t node = last; node > aig->inputs; node--) {
    uint32_t target = self.slot_of[node];
    if (!target) continue;
    // The target is freed last, so that no step writes to a slot that it reads.
    uint32_t left = mention(&self, aig->node[node].left);
    *--schedule.steps = (bf_step){left, mention(&self, aig->node[node].right), target};
    schedule.step_count++;
    self.spare[self.spare_count++] = target;
  }
  for (size_t i = 0; i < aig->inputs; i++)
    if (self.slot_of[i + 1]) schedule.inputs[schedule.input_count++] = i;
  schedule.slots = self.slots;
  schedule.live_slots = self.slots - aig->inputs + schedule.input_count;
  bf_release(arena, self.slot_of);
  bf_release(arena, self.spare);
  return schedule;
}

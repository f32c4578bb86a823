// The cone of some literals as steps over a small set of slots, each reused once its value is dead.
#pragma once

#include "circuit/aig.h"
#include "kernels/gates.h"

// Slot 0 holds the constant and slot i + 1 holds input i; steps write only to later slots.
typedef struct {
  bf_step *steps;
  size_t step_count, slots;
  size_t live_slots; // all but those of unused inputs
  uint32_t *inputs;  // those that are used, in order
  size_t input_count;
  bf_lit *roots; // 2 x slot + sign
} bf_schedule;

// A lack of memory marks the arena.
bf_schedule bf_schedule_new(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count);

// Puts rows in the order of a seeded hash, which is random but keeps equal rows together.
#pragma once

#include "base/bits.h"
#include "base/run.h"

typedef struct {
  // One for each row, in order. The low half is the row's number. The high half is its hash, but
  // for the top bit, which marks the last of some equal rows.
  uint64_t *keys;
  size_t distinct;
} bf_row_order;

static inline size_t bf_key_row(uint64_t key) {
  return (uint32_t)key;
}
static inline bool bf_key_is_last(uint64_t key) {
  return key >> 63;
}
// A coin toss that is the same for equal rows.
static inline bool bf_key_coin(uint64_t key) {
  return key >> 32 & 1;
}

// A lack of memory marks the arena.
bf_row_order bf_order_rows(bf_arena *arena, const bf_bits *rows, uint64_t seed, const bf_run *run);
// The position of a row among rows that are in that order, or SIZE_MAX.
size_t bf_find_ordered_row(const bf_bits *ordered, uint64_t seed, const uint64_t *row);

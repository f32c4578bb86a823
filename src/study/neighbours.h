// Tells at once, whatever the width of the rows, that most of them have no row one flip away.
#pragma once

#include "base/bits.h"

typedef struct {
  uint64_t *salts; // of each input; a row's signature is the XOR of those of its ones
  uint64_t *signatures;
  uint64_t *filter; // a Bloom filter of the signatures
  size_t filter_words;
} bf_neighbours;

// A lack of memory marks the arena.
bf_neighbours bf_neighbours_new(bf_arena *arena, const bf_bits *rows);
// False only if the row with this input flipped is not among the rows.
bool bf_may_have_neighbour(const bf_neighbours *self, size_t row, size_t input);

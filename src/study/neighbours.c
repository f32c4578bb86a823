#include "study/neighbours.h"

#include "base/random.h"

enum { ROWS_PER_FILTER_WORD = 2 };

static uint64_t *filter_word(const bf_neighbours *self, uint64_t signature) {
  return self->filter + (size_t)((__uint128_t)signature * self->filter_words >> 64);
}

static uint64_t filter_bits(uint64_t signature) {
  return 1ull << signature % 64 | 1ull << (signature >> 6) % 64 | 1ull << (signature >> 12) % 64;
}

// Takes the rows eight inputs at a time, with a table of the signatures of those.
static void sign_rows(const bf_neighbours *self, const bf_bits *rows) {
  for (size_t word = 0; word < rows->stride; word++) {
    uint64_t tables[8][256] = {{0}};
    for (size_t bit = 0; bit < 64; bit++)
      for (size_t low = 0, high = (size_t)1 << bit % 8; low < high; low++)
        tables[bit / 8][high | low] = tables[bit / 8][low] ^ self->salts[64 * word + bit];
    for (size_t row = 0; row < rows->rows; row++) {
      uint64_t bits = bf_bits_row(rows, row)[word], signature = 0;
#pragma GCC unroll 8
      for (size_t byte = 0; byte < 8; byte++) signature ^= tables[byte][bits >> 8 * byte & 255];
      self->signatures[row] ^= signature;
    }
  }
}

bf_neighbours bf_neighbours_new(bf_arena *arena, const bf_bits *rows) {
  size_t words = rows->rows / ROWS_PER_FILTER_WORD + 1;
  bf_neighbours self = {BF_NEW(arena, uint64_t, 64 * rows->stride),
                        BF_NEW(arena, uint64_t, rows->rows), BF_NEW(arena, uint64_t, words), words};
  if (arena->failed) return self;
  bf_random_words(&(bf_random){0}, self.salts, 64 * rows->stride);
  sign_rows(&self, rows);
  for (size_t row = 0; row < rows->rows; row++)
    *filter_word(&self, self.signatures[row]) |= filter_bits(self.signatures[row]);
  return self;
}

bool bf_may_have_neighbour(const bf_neighbours *self, size_t row, size_t input) {
  uint64_t signature = self->signatures[row] ^ self->salts[input];
  return !(filter_bits(signature) & ~*filter_word(self, signature));
}

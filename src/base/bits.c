#include "base/bits.h"

#include "kernels/transpose.h"

static bf_bits new_bits(bf_arena *arena, size_t rows, size_t columns, size_t stride) {
  return (bf_bits){bf_allocate(arena, rows, stride * sizeof(uint64_t)), rows, columns, stride};
}

bf_bits bf_bits_new(bf_arena *arena, size_t rows, size_t columns) {
  return new_bits(arena, rows, columns, bf_words(columns));
}

bf_bits bf_bits_new_padded(bf_arena *arena, size_t rows, size_t columns) {
  return new_bits(arena, rows, columns, bf_padded_words(columns));
}

void bf_bits_transpose(const bf_bits *from, bf_bits *to) {
  enum { STRIP_ROWS = 2048 }; // keeps a strip's rows in the cache from one column word to the next
  const bf_transpose_kernels *kernels = bf_transpose_kernels_get();
  for (size_t row = 0; row < from->rows; row += STRIP_ROWS)
    for (size_t column = 0; column < from->columns; column += 64)
      kernels->strip(bf_bits_row(from, row) + column / 64, from->stride,
                     BF_MIN(STRIP_ROWS, from->rows - row), bf_bits_row(to, column) + row / 64,
                     to->stride, BF_MIN(64, from->columns - column));
}

bf_bits bf_bits_transposed(bf_arena *arena, const bf_bits *bits) {
  bf_bits transposed = bf_bits_new_padded(arena, bits->columns, bits->rows);
  if (transposed.words) bf_bits_transpose(bits, &transposed);
  return transposed;
}

size_t bf_nth_one(const uint64_t *words, size_t n) {
  size_t word = 0;
  for (size_t here; n >= (here = words[word] ? __builtin_popcountll(words[word]) : 0); word++)
    n -= here;
  uint64_t rest = words[word];
  while (n--) rest &= rest - 1;
  return 64 * word + __builtin_ctzll(rest);
}

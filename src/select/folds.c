#include "select/folds.h"

bf_range bf_fold_range(size_t rows, size_t folds, size_t fold) {
  size_t end = rows - fold * rows / folds, first = rows - (fold + 1) * rows / folds;
  return (bf_range){first, end - first};
}

bf_dataset bf_rows_inside(bf_arena *arena, const bf_dataset *data, bf_range range) {
  bf_dataset part = {.rows = bf_bits_slice(&data->rows, range.first, range.count),
                     .labels = BF_NEW(arena, uint64_t, bf_padded_words(range.count))};
  if (part.labels) bf_copy_bits(part.labels, 0, data->labels, range.first, range.count);
  if (data->repeats) {
    part.repeats = data->repeats + range.first;
    part.ones = data->ones + range.first;
  }
  return part;
}

bf_dataset bf_rows_outside(bf_arena *arena, const bf_dataset *data, bf_range range) {
  size_t rows = data->rows.rows, end = range.first + range.count;
  if (end == rows) return bf_rows_inside(arena, data, (bf_range){0, range.first});
  uint64_t *chosen = BF_NEW(arena, uint64_t, bf_words(rows));
  if (!chosen) return (bf_dataset){0};
  for (size_t i = 0; i < bf_words(rows); i++)
    chosen[i] = bf_word_mask(range.first, i) | (bf_word_mask(rows, i) & ~bf_word_mask(end, i));
  return bf_dataset_select(arena, data, chosen);
}

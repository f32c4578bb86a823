// Hashes spread evenly, so their top bits deal the keys into piles that fit the cache, and the next
// bits deal each pile into buckets of a few keys.
#include "samples/row_order.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { PILE_KEYS = 1 << 15, MOST_PILE_BITS = 10, SHARES = 8, FEW_KEYS = 32 };

typedef struct {
  bf_bits rows;
  uint64_t seed, *keys;
  unsigned pile_bits;
  size_t share_rows;
  uint32_t *places[SHARES]; // for each share of the rows, where its next key goes in each pile
  atomic_size_t distinct;
} sorting;

static uint64_t hash_of(const uint64_t *row, size_t words, uint64_t hash) {
  for (size_t i = 0; i < words; i++) hash = bf_mix(hash ^ row[i]);
  return hash >> 32;
}

static uint64_t key_of(const bf_bits *rows, size_t row, uint64_t seed) {
  return hash_of(bf_bits_row(rows, row), rows->stride, seed) << 32 | row;
}

static size_t top_bits(uint64_t key, unsigned count) {
  return key >> 32 >> (32 - count);
}

static unsigned bits_to_deal(size_t keys, size_t to_each) {
  unsigned bits = 0;
  while (to_each << bits < keys) bits++;
  return bits;
}

static bool count_share(void *context, bf_range share, boolfit_error *error) {
  (void)error;
  const sorting self = *(sorting *)context;
  uint32_t *counts = self.places[share.first / self.share_rows];
  for (size_t row = share.first; row < share.first + share.count; row++)
    counts[top_bits(key_of(&self.rows, row, self.seed), self.pile_bits)]++;
  return true;
}

static bool deal_share(void *context, bf_range share, boolfit_error *error) {
  (void)error;
  const sorting self = *(sorting *)context;
  uint32_t *places = self.places[share.first / self.share_rows];
  for (size_t row = share.first; row < share.first + share.count; row++) {
    uint64_t key = key_of(&self.rows, row, self.seed);
    self.keys[places[top_bits(key, self.pile_bits)]++] = key;
  }
  return true;
}

static int compare_keys(const void *first, const void *second, void *matrix) {
  const bf_bits *rows = matrix;
  uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  if ((a ^ b) >> 32) return a < b ? -1 : 1;
  const uint64_t *left = bf_bits_row(rows, bf_key_row(a)),
                 *right = bf_bits_row(rows, bf_key_row(b));
  return rows->stride == 1 && *left == *right ? 0
                                              : memcmp(left, right, rows->stride * sizeof *left);
}

// A long bucket is mostly the repeats of one row, and so in order already.
static void sort_bucket(uint64_t *keys, size_t count, bf_bits *rows) {
  for (size_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    size_t at = i;
    for (; at && compare_keys(&keys[at - 1], &key, rows) > 0; at--) keys[at] = keys[at - 1];
    keys[at] = key;
    if (i - at < FEW_KEYS) continue;
    qsort_r(keys, count, sizeof *keys, compare_keys, rows);
    return;
  }
}

static bool sort_pile(void *context, size_t pile, boolfit_error *error) {
  sorting *self = context;
  const uint32_t *pile_ends = self->places[SHARES - 1];
  size_t first = pile ? pile_ends[pile - 1] : 0, count = pile_ends[pile] - first;
  unsigned skipped = self->pile_bits, bits = bits_to_deal(BF_MIN(count, 2 * PILE_KEYS), 1);
  size_t buckets = (size_t)1 << bits, distinct = 0;
  bf_arena arena = {0};
  uint64_t *keys = self->keys + first, *sorted = BF_NEW(&arena, uint64_t, count);
  uint32_t *next = BF_NEW(&arena, uint32_t, buckets + 1);
  if (arena.failed) return bf_arena_finish(&arena, error);

  for (size_t i = 0; i < count; i++) next[top_bits(keys[i] << skipped, bits) + 1]++;
  for (size_t i = 0; i < buckets; i++) next[i + 1] += next[i];
  for (size_t i = 0; i < count; i++) sorted[next[top_bits(keys[i] << skipped, bits)]++] = keys[i];
  bf_bits rows = self->rows;
  for (size_t i = 0, start = 0; i < buckets; start = next[i++])
    sort_bucket(sorted + start, next[i] - start, &rows);
  for (size_t i = 0; i < count; i++) {
    uint64_t last = i + 1 == count || compare_keys(&sorted[i], &sorted[i + 1], &rows) != 0;
    keys[i] = last << 63 | (sorted[i] & INT64_MAX);
    distinct += last;
  }
  self->distinct += distinct;
  return bf_arena_finish(&arena, error);
}

bf_row_order bf_order_rows(bf_arena *arena, const bf_bits *rows, uint64_t seed, const bf_run *run) {
  sorting self = {.rows = *rows,
                  .seed = seed,
                  .keys = BF_NEW(arena, uint64_t, rows->rows),
                  .pile_bits = BF_MIN(bits_to_deal(rows->rows, PILE_KEYS), MOST_PILE_BITS),
                  .share_rows = BF_MAX(rows->rows / SHARES + 1, PILE_KEYS)};
  size_t piles = (size_t)1 << self.pile_bits;
  for (size_t share = 0; share < SHARES; share++)
    self.places[share] = BF_NEW(arena, uint32_t, piles);
  if (arena->failed) return (bf_row_order){0};

  bf_parallel_ranges(run, rows->rows, self.share_rows, count_share, &self, NULL);
  for (uint32_t pile = 0, place = 0; pile < piles; pile++)
    for (size_t share = 0; share < SHARES; share++) {
      uint32_t count = self.places[share][pile];
      self.places[share][pile] = place;
      place += count;
    }
  bf_parallel_ranges(run, rows->rows, self.share_rows, deal_share, &self, NULL);
  arena->failed = !bf_parallel(run, piles, sort_pile, &self, NULL);
  return (bf_row_order){self.keys, self.distinct};
}

size_t bf_find_ordered_row(const bf_bits *ordered, uint64_t seed, const uint64_t *row) {
  size_t words = ordered->stride;
  uint64_t hash = hash_of(row, words, seed);
  for (size_t low = 0, high = ordered->rows; low < high;) {
    size_t middle = low + (high - low) / 2;
    const uint64_t *other = bf_bits_row(ordered, middle);
    uint64_t other_hash = hash_of(other, words, seed);
    int order = hash == other_hash  ? memcmp(row, other, words * sizeof *row)
                : hash < other_hash ? -1
                                    : 1;
    if (order == 0) return middle;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return SIZE_MAX;
}

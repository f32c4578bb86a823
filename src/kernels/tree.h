// The inner loops of growing and applying decision trees. Sums are integers, and floats pass only
// through correctly rounded operations, so every instruction set grows the same trees.
#pragma once

#include "kernels/dispatch.h"

#include <stddef.h>
#include <stdint.h>

enum {
  BF_MOST_WEIGHT = 31,      // four such weights add up within a byte
  BF_MOST_ITEMS = 1 << 26,  // and this many within 32 bits
  BF_SUMS_PER_WORD = 128,   // in a histogram: 64 gradients, then 64 weights, in the kernel's order
  BF_APPLY_BLOCK_WORDS = 32 // rows that add_tree takes at a time, in words
};

// A row's part in one tree. To classify, the gradient is +weight for a 1 and -weight for a 0; to
// boost, the weight is the hessian. Neither passes BF_MOST_WEIGHT in size.
typedef struct {
  uint32_t row;
  int16_t gradient, weight;
} bf_item;

typedef struct {
  uint32_t column;
  uint32_t child;           // for a 0 in the column; a 1 leads to child + 1. It is 0 in a leaf.
  int32_t gradient, weight; // summed over the node's items
  int32_t value;            // what the tree answers if it ends here
} bf_tree_node;

typedef struct {
  int32_t gradient, weight; // of the node
  int32_t least_weight;     // of each side; at least 1
  float ridge;              // added to each side's weight
  // A column takes part if a hash of it and the salt is at most `share`.
  uint32_t share, salt;
} bf_split_search;

typedef struct {
  float score; // the sum over both sides of gradient^2 / (weight + ridge); negative for no split
  uint32_t column;
  int32_t gradient, weight; // of the side with a 1
} bf_split;

typedef struct {
  const int32_t *scores;  // padded to 512 rows
  const uint64_t *labels; // padded
  size_t first, end;      // the rows; `first` is a multiple of 512
  float unit;             // log odds of a score of 1
  uint32_t salt;
} bf_residuals;

typedef struct {
  // For each column, the sums over the items that have a 1 there. Rows have `words` words.
  void (*histogram)(const uint64_t *rows, size_t words, const bf_item *items, size_t count,
                    int32_t *sums);
  void (*subtract)(int32_t *sums, const int32_t *part, size_t words);
  bf_split (*best_split)(const int32_t *sums, size_t words, const bf_split_search *search);
  // Moves the items with a 0 in the column to the front of `to`, and the others to its back.
  // Returns the number of the former.
  size_t (*partition)(const uint64_t *column, const bf_item *from, size_t count, bf_item *to);
  // Gradients and hessians of the logistic loss, times BF_MOST_WEIGHT and rounded at random.
  // Rows on which both come to 0 are left out. Returns the number of items.
  size_t (*logistic_items)(const bf_residuals *residuals, bf_item *items);
  // Adds each row's leaf value to its score, for `words` words of padded columns that lie `stride`
  // words apart. The scratch has BF_APPLY_BLOCK_WORDS words for each node.
  void (*add_tree)(const bf_tree_node *node, size_t nodes, const uint64_t *columns, size_t stride,
                   size_t words, uint64_t *scratch, int32_t *scores);
} bf_tree_kernels;

BF_DECLARE_KERNELS(bf_tree_kernels)

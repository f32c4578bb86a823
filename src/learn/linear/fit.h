// Fits linear units to all of some rows at once.
#pragma once

#include "kernels/losses.h"
#include "learn/learner.h"
#include "learn/linear/features.h"

// What the steps of one learner's run share. Once the arena has failed they do nothing.
typedef struct {
  bf_task *task;
  bf_arena arena;
} bf_fitter;

typedef struct {
  bf_features features;
  const uint64_t *labels; // padded
} bf_examples;

// The first `rows` examples, or all if there are fewer.
static inline bf_examples bf_first_examples(bf_examples examples, size_t rows) {
  examples.features.rows = BF_MIN(examples.features.rows, rows);
  return examples;
}

// A block's labels as the losses take them.
static inline void bf_block_signs(const bf_linear_kernels *kernels, const bf_examples *examples,
                                  size_t block, float *signs) {
  kernels->signs(bf_block_labels(examples->labels, block),
                 bf_rows_in_block(&examples->features, block), signs);
}

// How many of the task's rows a fit should read; more would cost time and gain next to nothing.
size_t bf_useful_rows(const bf_task *task);

typedef enum { BF_LOGISTIC, BF_SQUARED_HINGE, BF_NOISY_XOR } bf_loss;

typedef struct {
  bf_loss loss;
  size_t units; // more than 1 only for BF_NOISY_XOR, and at most BF_MOST_CHAINS
  // On half the squared norm. 0 penalises the norm's logarithm instead, which needs no tuning: it
  // lets the norm grow with the number of rows, as far as their noise allows.
  double penalty;
  size_t most_passes;
} bf_objective;

// Improves the weights in place. Returns the penalised loss, which is 0 for weights of 0.
double bf_fit_weights(bf_fitter *fitter, const bf_examples *examples, bf_objective objective,
                      float *weights);

// A new padded vector: for each row, whether an odd number of the units' sums is negative.
uint64_t *bf_responses(bf_fitter *fitter, const bf_features *features, size_t units,
                       const float *weights);
// The fraction of the labels that those responses match.
double bf_accuracy(bf_fitter *fitter, const bf_examples *examples, size_t units,
                   const float *weights);

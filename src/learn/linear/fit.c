#include "learn/linear/fit.h"

#include "learn/linear/lbfgs.h"
#include "learn/linear/pass.h"
#include "learn/linear/weights.h"

#include <string.h>

enum { USEFUL_WORDS = 400000 };
enum { LOSS, GAIN_SLOPE }; // the totals of a pass

size_t bf_useful_rows(const bf_task *task) {
  const bf_bits *rows = &task->data->rows;
  size_t useful = BF_MAX(USEFUL_WORDS / BF_MAX(rows->stride, (size_t)1), 8 * rows->columns);
  return BF_MIN(rows->rows, useful * (size_t)BF_MAX(task->effort, 1));
}

// The point that is optimised is the weights, with each bias taken at the features' means, and
// then the log-odds of a label being replaced by a coin toss.
typedef struct {
  bf_task *task;
  const bf_examples *examples;
  bf_objective objective;
  const bf_loss_kernels *losses;
  bf_pass pass;
  size_t width, count; // of one unit's weights, and of all
  float *means, *weights, gain;

} problem;

static void apply_loss(const void *context, size_t block, float *sums, double *totals) {
  const problem *self = context;
  _Alignas(64) float signs[BF_BLOCK_ROWS];
  bf_block_signs(self->pass.kernels, self->examples, block, signs);
  float gain_slope = 0;
  switch (self->objective.loss) {
  case BF_LOGISTIC: totals[LOSS] += self->losses->logistic(sums, signs); break;
  case BF_SQUARED_HINGE: totals[LOSS] += self->losses->squared_hinge(sums, signs); break;
  default:
    totals[LOSS] +=
        self->losses->noisy_xor(self->objective.units, sums, signs, self->gain, &gain_slope);
  }
  totals[GAIN_SLOPE] += gain_slope;
}

static void shift_biases(const problem *self, float *weights, float direction) {
  size_t features = self->width - 1;
  for (float *unit = weights; unit < weights + self->count; unit += self->width)
    unit[features] += direction * bf_dot(unit, self->means, features);
}

static double add_penalty(const problem *self, const float *unit, float *gradient) {
  size_t features = self->width - 1;
  double square = bf_dot(unit, unit, features), fixed = self->objective.penalty;
  // The third was best at generalising from noiseless rows, and the optimum is broad.
  double strength = (double)features / 3, slope = fixed > 0 ? fixed : strength / (1 + square);
  bf_add_scaled(gradient, (float)slope, unit, features);
  return (fixed > 0 ? fixed * square : strength * log1p(square)) / 2;
}

static double evaluate(void *context, const float *point, float *gradient) {
  problem *self = context;
  if (bf_stopped(self->task->run)) return NAN;
  size_t count = self->count, features = self->width - 1;
  memcpy(self->weights, point, count * sizeof *point);
  shift_biases(self, self->weights, -1);
  self->gain = 1 / (1 + expf(point[count]));
  size_t blocks = bf_blocks(self->examples->features.rows);
  memset(gradient, 0, count * sizeof *gradient);
  bf_pass_result result = bf_pass_run(&self->pass, self->weights, (bf_range){0, blocks}, gradient);
  self->task->work +=
      blocks * (bf_block_work(&self->pass.layer) + 300 * self->objective.units) + 30 * count;

  double loss = result.totals[LOSS];
  gradient[count] = (float)result.totals[GAIN_SLOPE] * (-self->gain * (1 - self->gain));
  for (size_t first = 0; first < count; first += self->width) {
    bf_add_scaled(gradient + first, -gradient[first + features], self->means, features);
    loss += add_penalty(self, point + first, gradient + first);
  }
  return loss;
}

// The first block's means are close enough to keep lopsided inputs from slowing the fit.
static void measure_means(problem *self) {
  const bf_features *features = &self->examples->features;
  size_t rows = bf_rows_in_block(features, 0);
  float shares[BF_BLOCK_ROWS] = {0};
  for (size_t row = 0; row < rows; row++) shares[row] = 1 / (float)rows;
  bf_layer one = {.units = 1, .features = features->count};
  self->pass.kernels->backward(&one, features->bytes, shares, self->means);
}

double bf_fit_weights(bf_fitter *fitter, const bf_examples *examples, bf_objective objective,
                      float *weights) {
  const bf_features *features = &examples->features;
  if (fitter->arena.failed || !features->rows) return 0;
  bf_arena scratch = {0};
  size_t width = features->count + 1, count = objective.units * width;

  problem self = {.task = fitter->task,
                  .examples = examples,
                  .objective = objective,
                  .losses = bf_loss_kernels_get(),
                  .pass = bf_pass_new(&scratch, features, objective.units, apply_loss, &self,
                                      fitter->task->run),
                  .width = width,
                  .count = count,
                  .means = BF_NEW(&scratch, float, width),
                  .weights = BF_NEW(&scratch, float, count)};
  float *point = BF_NEW(&scratch, float, count + 1);
  double loss = 0;
  if (!scratch.failed) {
    measure_means(&self);
    memcpy(point, weights, count * sizeof *point);
    shift_biases(&self, point, 1);
    point[count] = -3;
    // Chance alone moves the loss by about half a unit for each weight.
    bf_minimiser minimiser = {evaluate, &self, count + 1, objective.most_passes,
                              5e-4 * (double)count};
    loss = bf_minimise(&minimiser, point, &scratch);
    shift_biases(&self, point, -1);
    memcpy(weights, point, count * sizeof *point);
  }
  fitter->arena.failed |= !bf_arena_finish(&scratch, NULL);
  return loss;
}

uint64_t *bf_responses(bf_fitter *fitter, const bf_features *features, size_t units,
                       const float *weights) {
  uint64_t *responses = BF_NEW(&fitter->arena, uint64_t, bf_padded_words(features->rows));
  bf_layer layer = bf_layer_new(&fitter->arena, units, features->count);
  if (fitter->arena.failed) return NULL;
  const bf_linear_kernels *linear = bf_linear_kernels_get();
  const bf_loss_kernels *losses = bf_loss_kernels_get();
  _Alignas(64) float sums[BF_MOST_CHAINS * BF_BLOCK_ROWS];
  linear->set_weights(&layer, weights);
  for (size_t block = 0; block < bf_blocks(features->rows); block++) {
    linear->forward(&layer, bf_features_block(features, block), sums);
    losses->responses(units, sums, responses + block * (BF_BLOCK_ROWS / 64));
  }
  for (size_t word = features->rows / 64; word < bf_padded_words(features->rows); word++)
    responses[word] &= bf_word_mask(features->rows, word);
  fitter->task->work += bf_blocks(features->rows) * bf_block_work(&layer) / 2;
  bf_release(&fitter->arena, layer.tables);
  return responses;
}

double bf_accuracy(bf_fitter *fitter, const bf_examples *examples, size_t units,
                   const float *weights) {
  size_t rows = examples->features.rows, wrong = 0;
  uint64_t *responses = bf_responses(fitter, &examples->features, units, weights);
  if (!responses || !rows) return 0;
  for (size_t i = 0; i < bf_words(rows); i++)
    wrong += __builtin_popcountll((responses[i] ^ examples->labels[i]) & bf_word_mask(rows, i));
  bf_release(&fitter->arena, responses);
  return 1 - (double)wrong / (double)rows;
}

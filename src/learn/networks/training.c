#include "learn/networks/training.h"

#include "base/statistics.h"

#include <string.h>

enum {
  CHECK_SHARE = 10,
  MOST_CHECKS = 8192,
  LEAST_ROWS_TO_SHARE = 640, // fewer are checked on the rows that they train on
  LEAST_ROUND = 16,          // in blocks
  LONGEST_ROUND = 512,
  PATIENCE = 8,
  SLOWDOWNS = 5
};
// A network that is this far below the loss of a constant has left the plateau where it starts.
static const double learning_margin = 0.03;
// With no rows held back, nothing is left to learn below this loss.
static const double memorised_loss = 0.005;

bf_training bf_training_new(bf_arena *arena, const bf_dataset *data,
                            const bf_training_parameters *parameters) {
  size_t rows = data->rows.rows;
  size_t held = rows < LEAST_ROWS_TO_SHARE ? 0 : BF_MIN(rows / CHECK_SHARE, MOST_CHECKS) / 64 * 64;
  bf_training self = {.parameters = *parameters,
                      .random = {parameters->seed},
                      .check_labels = data->labels,
                      .best_loss = INFINITY,
                      .constant_loss = bf_entropy((double)bf_dataset_positives(data) / rows),
                      .rate = parameters->rate};
  self.network = bf_network_new(arena, &parameters->shape, &self.random);
  bf_bits rest = bf_bits_slice(&data->rows, held, rows - held);
  self.rows = bf_encode(arena, &rest, rest.rows, parameters->encoding);
  self.checks = held ? bf_encode(arena, &data->rows, held, parameters->encoding) : self.rows;
  uint64_t *labels = BF_NEW(arena, uint64_t, bf_padded_words(rows));
  self.best = BF_NEW(arena, float, self.network.adam.count);
  if (arena->failed) return self;
  self.most_blocks = (uint64_t)fmin((double)parameters->epochs * bf_blocks(rows - held),
                                    parameters->most_work / bf_network_work(&self.network));
  self.labels = memcpy(labels, data->labels + held / 64, bf_words(rows - held) * sizeof *labels);
  return self;
}

// Slows down when rounds stop helping, but never on the first plateau, which may be long.
static void review(bf_training *self, double loss) {
  bool improved = loss < self->best_loss * 0.995 - 1e-4;
  if (loss < self->best_loss) {
    self->best_loss = loss;
    memcpy(self->best, self->network.weights, self->network.adam.count * sizeof *self->best);
  }
  self->idle_rounds = improved ? 0 : self->idle_rounds + 1;
  double constant = self->constant_loss;
  bool learning = self->best_loss < constant - learning_margin || self->best_loss < constant / 2;
  bool memorising = loss > 1.25 * constant;
  if ((learning || memorising) && self->idle_rounds >= PATIENCE) {
    self->idle_rounds = PATIENCE / 2;
    self->rate /= 2;
    self->slowdowns++;
  }
  self->memorised = self->parameters.stops_early && self->checks.bytes == self->rows.bytes &&
                    loss < memorised_loss;
  self->finished = self->blocks >= self->most_blocks || self->memorised ||
                   (self->parameters.stops_early && self->slowdowns > SLOWDOWNS);
}

void bf_training_round(bf_training *self) {
  const bf_training_parameters *parameters = &self->parameters;
  size_t blocks = bf_blocks(self->rows.rows), batch = BF_MIN(parameters->batch_blocks, blocks);
  uint64_t start = self->blocks;
  uint64_t length = BF_MIN(BF_MAX(blocks, LEAST_ROUND), LONGEST_ROUND);
  do {
    for (size_t i = 0; i < batch; i++)
      bf_network_add_gradient(&self->network, &self->rows, self->labels, self->blocks++ % blocks);
    // The last third of the budget winds the rate down, whatever the checks say.
    double left = 1 - (double)(self->blocks - batch) / (double)BF_MAX(self->most_blocks, 1);
    bf_network_step(&self->network, (float)fmin(self->rate, 3 * left * parameters->rate),
                    (float)parameters->decay);
  } while (self->blocks < BF_MIN(start + length, self->most_blocks));
  review(self, bf_network_loss(&self->network, &self->checks, self->check_labels));
  self->work +=
      bf_network_work(&self->network) * (self->blocks - start + bf_blocks(self->checks.rows) / 2);
}

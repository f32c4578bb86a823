#include "learn/linear/single.h"

#include "base/statistics.h"

#include <math.h>

enum { TRIAL_PASSES = 5, TRIAL_ROWS_PER_WEIGHT = 30 };

bf_single bf_single_new(bf_fitter *fitter, bf_encoding encoding, size_t rows) {
  const bf_dataset *data = fitter->task->data;
  size_t inputs = data->rows.columns;
  fitter->task->work += 6 * rows * data->rows.stride;
  return (bf_single){{encoding, 1, inputs, BF_NEW(&fitter->arena, float, inputs + 1)},
                     {bf_encode(&fitter->arena, &data->rows, rows, encoding), data->labels}};
}

// The loss of a bias alone, counted from that of a coin.
static double constant_loss(const uint64_t *labels, size_t rows) {
  size_t ones = 0;
  for (size_t row = 0; row < rows; row++) ones += bf_bit(labels, row);
  return (double)rows * (bf_entropy((double)ones / (double)rows) - M_LN2);
}

bf_encoding_choice bf_choose_encoding(bf_fitter *fitter, bf_encoding first) {
  const bf_dataset *data = fitter->task->data;
  size_t weights = data->rows.columns + 1;
  size_t rows = BF_MIN(bf_useful_rows(fitter->task), TRIAL_ROWS_PER_WEIGHT * weights);
  bf_encoding best = first;
  double least = INFINITY;
  for (bf_encoding encoding = first; encoding <= BF_REVERSED_PARITY; encoding++) {
    bf_single trial = bf_single_new(fitter, encoding, rows);
    double loss =
        bf_fit_weights(fitter, &trial.examples, (bf_objective){BF_LOGISTIC, 1, 0, TRIAL_PASSES},
                       trial.chain.weights);
    bf_release(&fitter->arena, trial.examples.features.bytes);
    if (!(loss < least)) continue;
    least = loss;
    best = encoding;
  }
  // Chance gains half a unit for each weight.
  double gain = constant_loss(data->labels, rows) - least;
  return (bf_encoding_choice){best, gain > 0.5 * (double)weights + 2 * sqrt((double)weights)};
}

void bf_discount_flips(bf_fitter *fitter, bf_single *single) {
  double accuracy = bf_accuracy(fitter, &single->examples, 1, single->chain.weights);
  size_t rows = single->examples.features.rows, weights = bf_chains_weights(&single->chain);
  // With few rows, doubting the labels is a way to overfit.
  if (accuracy == 1 || rows < 20 * weights) return;
  bf_fit_weights(fitter, &single->examples, (bf_objective){BF_NOISY_XOR, 1, 0, BF_FULL_FIT / 3},
                 single->chain.weights);
}

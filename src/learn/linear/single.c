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

bf_single bf_single_start(bf_fitter *fitter) {
  const bf_task *task = fitter->task;
  const bf_single_settings *keys = task->settings;
  bf_encoding encoding = BF_RAW; // in the default search, `arbiter` tries the others
  if (keys->encoding != BF_UNSET) encoding = keys->encoding;
  else if (!task->searching) encoding = bf_choose_encoding(fitter, BF_RAW).encoding;
  size_t rows =
      keys->rows > 0 ? BF_MIN((size_t)keys->rows, task->data->rows.rows) : bf_useful_rows(task);
  return bf_single_new(fitter, encoding, rows);
}

bool bf_offer_single(bf_fitter *fitter, const bf_single *single, const char *spec,
                     const char *method) {

  if (fitter->arena.failed) return true;
  bf_candidate candidate = {.spec = spec,
                            .summary = bf_format(&fitter->arena, "%s on %s", method,
                                                 bf_encoding_phrases[single->chain.encoding])};
  size_t rows = single->examples.features.rows, weights = bf_chains_weights(&single->chain);
  return bf_offer_chains(fitter->task, candidate, &single->chain, bf_useful_scale(rows, weights));
}

// The single-layer network: plain or Adam steps on the logistic loss.
#include "learn/linear/single.h"

#include "base/random.h"
#include "learn/linear/adam.h"
#include "learn/linear/pass.h"
#include "learn/linear/weights.h"

#include <string.h>

enum { USUAL_STEPS = 200, USUAL_BATCH_PER_WEIGHT = 1000 };

// Steps of this size take the weights to a norm of about twice the rows for each weight, which is
// where a noiseless fit generalises best.
static double usual_rate(const bf_descent *descent, size_t rows, size_t weights) {
  double norm = 2 * (double)rows / (double)weights;
  return descent->adam ? 0.15 * norm / sqrt((double)weights) : norm;
}

typedef struct {
  const bf_examples *examples;
  const bf_linear_kernels *linear;
  const bf_loss_kernels *losses;
} labelling;

static void logistic_loss(const void *context, size_t block, float *sums, double *totals) {
  const labelling *self = context;
  _Alignas(64) float signs[BF_BLOCK_ROWS];
  bf_block_signs(self->linear, self->examples, block, signs);
  *totals += self->losses->logistic(sums, signs);
}

void bf_descend(bf_fitter *fitter, bf_single *single, const bf_descent *descent) {
  size_t count = bf_chains_weights(&single->chain), rows = single->examples.features.rows;
  bf_adam adam = bf_adam_new(&fitter->arena, count);
  labelling labels = {&single->examples, adam.kernels, bf_loss_kernels_get()};
  bf_pass pass = bf_pass_new(&fitter->arena, &single->examples.features, 1, logistic_loss, &labels,
                             fitter->task->run);
  if (fitter->arena.failed) return;
  float *weights = single->chain.weights;
  bf_random random = {bf_subseed(fitter->task->seed, 0)};
  for (size_t i = 0; i < count; i++)
    weights[i] = (float)(descent->spread * (2 * bf_random_uniform(&random) - 1));

  size_t batch = descent->batch > 0 ? (size_t)descent->batch : USUAL_BATCH_PER_WEIGHT * count;
  size_t blocks = bf_blocks(rows), batches = 1 + (blocks - 1) / (1 + (batch - 1) / BF_BLOCK_ROWS);
  size_t steps = descent->epochs > 0 ? (size_t)descent->epochs * batches
                                     : BF_MAX(batches, (size_t)USUAL_STEPS);
  for (size_t step = 0; step < steps && !bf_stopped(fitter->task->run); step++) {
    size_t first = step % batches * blocks / batches, end = (step % batches + 1) * blocks / batches;
    size_t seen = bf_pass_run(&pass, weights, (bf_range){first, end - first}, adam.gradient).rows;
    fitter->task->work += (end - first) * bf_block_work(&pass.layer);
    double left = 1 - (double)step / (double)steps, rate = descent->rate;
    if (isnan(rate)) rate = usual_rate(descent, seen, count) * left * left;
    if (descent->adam) {
      bf_adam_step(&adam, weights, (float)rate);
    } else {
      bf_add_scaled(weights, (float)(-rate / (double)seen), adam.gradient, count);
      memset(adam.gradient, 0, count * sizeof *adam.gradient);
    }
  }
}

// The learner `perceptron`, a single-layer network: plain or Adam steps on the logistic loss.
#include "learn/linear/single.h"

#include "base/random.h"
#include "learn/linear/adam.h"
#include "learn/linear/learners.h"
#include "learn/linear/pass.h"
#include "learn/linear/weights.h"

#include <string.h>

typedef struct {
  bf_single_settings shared;
  int optimiser;
  int64_t epochs, batch;
  double rate, spread;
} settings;
enum { SGD, ADAM };

#define FIELD(name) offsetof(settings, name)
static const bf_option keys[] = {
    BF_SINGLE_KEYS,
    {"optimizer", BF_CHOICE, FIELD(optimiser), "sgd|adam", NULL, 0, 0,
     "sgd if a rate is given, else adam"},
    {"rate", BF_REAL, FIELD(rate), "X", NULL, 1e-9, 1e6, "learning rate, on the mean loss"},
    {"epochs", BF_INTEGER, FIELD(epochs), "N", NULL, 1, 1e6, "passes over the rows"},
    {"batch", BF_INTEGER, FIELD(batch), "N", NULL, 1, 1e12, "rows in a step, in multiples of 512"},
    {"init", BF_REAL, FIELD(spread), "X", NULL, 0, 1e6, "weights start uniform between -X and X"},
    {0}};

enum { USUAL_STEPS = 200, USUAL_BATCH_PER_WEIGHT = 1000 };

// Steps of this size take the weights to a norm of about twice the rows for each weight, which is
// where a noiseless fit generalises best.
static double usual_rate(bool adam, size_t rows, size_t weights) {
  double norm = 2 * (double)rows / (double)weights;
  return adam ? 0.15 * norm / sqrt((double)weights) : norm;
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

static void descend(bf_fitter *fitter, bf_single *single, const settings *descent) {
  bool uses_adam =
      descent->optimiser == BF_UNSET ? isnan(descent->rate) : descent->optimiser == ADAM;
  double spread = isnan(descent->spread) ? 0 : descent->spread;
  size_t count = bf_chains_weights(&single->chain), rows = single->examples.features.rows;
  bf_adam adam = bf_adam_new(&fitter->arena, count);
  labelling labels = {&single->examples, adam.kernels, bf_loss_kernels_get()};
  bf_pass pass = bf_pass_new(&fitter->arena, &single->examples.features, 1, logistic_loss, &labels,
                             fitter->task->run);
  if (fitter->arena.failed) return;
  float *weights = single->chain.weights;
  bf_random random = {bf_subseed(fitter->task->seed, 0)};
  for (size_t i = 0; i < count; i++)
    weights[i] = (float)(spread * (2 * bf_random_uniform(&random) - 1));

  size_t batch = descent->batch > 0 ? (size_t)descent->batch : USUAL_BATCH_PER_WEIGHT * count;
  size_t blocks = bf_blocks(rows), batches = 1 + (blocks - 1) / (1 + (batch - 1) / BF_BLOCK_ROWS);
  size_t steps = descent->epochs > 0 ? (size_t)descent->epochs * batches
                                     : BF_MAX(batches, (size_t)USUAL_STEPS);
  for (size_t step = 0; step < steps && !bf_stopped(fitter->task->run); step++) {
    size_t first = step % batches * blocks / batches, end = (step % batches + 1) * blocks / batches;
    size_t seen = bf_pass_run(&pass, weights, (bf_range){first, end - first}, adam.gradient).rows;
    fitter->task->work += (end - first) * bf_block_work(&pass.layer);
    double left = 1 - (double)step / (double)steps, rate = descent->rate;
    if (isnan(rate)) rate = usual_rate(uses_adam, seen, count) * left * left;
    if (uses_adam) {
      bf_adam_step(&adam, weights, (float)rate);
    } else {
      bf_add_scaled(weights, (float)(-rate / (double)seen), adam.gradient, count);
      memset(adam.gradient, 0, count * sizeof *adam.gradient);
    }
  }
}

static bool fit(bf_task *task) {
  if (!task->data->rows.columns) return true;

  bf_fitter fitter = {.task = task};
  bf_single single = bf_single_start(&fitter);
  descend(&fitter, &single, task->settings);
  bool offered = bf_offer_single(&fitter, &single, "perceptron", "single-layer network");
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

const bf_learner bf_perceptron_learner = {.name = "perceptron",
                                          .help = "a single-layer network, by gradient descent",
                                          .keys = keys,
                                          .settings_size = sizeof(settings),
                                          .fit = fit};

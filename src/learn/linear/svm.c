// The learner `svm`: a linear support vector machine.
#include "learn/linear/learners.h"
#include "learn/linear/single.h"

#include <math.h>

typedef struct {
  bf_single_settings shared;
  double cost;
} settings;

static const bf_option keys[] = {BF_SINGLE_KEYS,
                                 {"c", BF_REAL, offsetof(settings, cost), "X", NULL, 1e-9, 1e9,
                                  "cost of errors; searched for if unset"},
                                 {0}};

static void fit_margin(bf_fitter *fitter, const bf_examples *examples, double cost,
                       float *weights) {
  bf_fit_weights(fitter, examples, (bf_objective){BF_SQUARED_HINGE, 1, 1 / cost, BF_FULL_FIT},
                 weights);
}

// Raises the cost step by step on four fifths of the rows, and scores each on the rest. Errors
// there are too few to tell close costs apart, so ties within their noise go to the higher cost.
static double search_cost(bf_fitter *fitter, bf_single *single) {
  size_t rows = single->examples.features.rows, kept = rows - rows / 5;
  bf_examples train = bf_first_examples(single->examples, kept);
  float *weights = single->chain.weights;
  double chosen = 1, fewest = INFINITY;
  for (int power = -4; power <= 2; power++) {
    double cost = pow(10, power);
    fit_margin(fitter, &train, cost, weights);
    double wrong = (double)rows * (1 - bf_accuracy(fitter, &single->examples, 1, weights)) -
                   (double)kept * (1 - bf_accuracy(fitter, &train, 1, weights));
    fewest = fmin(fewest, fmax(wrong, 0));
    if (wrong <= fewest + sqrt(fewest) + 0.5) chosen = cost;
  }
  return chosen;
}

static bool fit(bf_task *task) {
  if (!task->data->rows.columns) return true;
  double cost = ((const settings *)task->settings)->cost;
  bf_fitter fitter = {.task = task};
  bf_single single = bf_single_start(&fitter);
  if (isnan(cost)) cost = search_cost(&fitter, &single);
  fit_margin(&fitter, &single.examples, cost, single.chain.weights);
  const char *method = bf_format(&fitter.arena, "linear SVM with C = %g", cost);
  bool offered = bf_offer_single(&fitter, &single, "svm", method);
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

const bf_learner bf_svm_learner = {.name = "svm",
                                   .help = "a linear support vector machine",
                                   .keys = keys,
                                   .settings_size = sizeof(settings),
                                   .fit = fit};

// logistic, perceptron and svm: one weighted sum of the inputs or of their parities.
#include "learn/families.h"

#include "base/ports.h"
#include "base/text.h"
#include "learn/linear/single.h"

#include <math.h>
#include <stdlib.h>

enum { SEARCH_PASSES = 60, MOST_TERMS_SHOWN = 12 };

typedef struct {
  int encoding, optimiser;
  int64_t rows, epochs, batch;
  double rate, spread, cost;
} settings;

enum { SGD, ADAM };

#define FIELD(name) offsetof(settings, name)
// clang-format off
#define SHARED_KEYS                                                                                \
  {"features", BF_CHOICE, FIELD(encoding), "raw|parity|reversed", NULL, 0, 0,                      \
   "the inputs, or an arbiter chain's parities in either stage order; chosen by a trial if unset"},\
  {"rows", BF_INTEGER, FIELD(rows), "N", NULL, 1, 1e12, "train on only this many rows"}
// clang-format on

static const bf_option logistic_keys[] = {SHARED_KEYS, {0}};

static const bf_option perceptron_keys[] = {
    SHARED_KEYS,
    {"optimizer", BF_CHOICE, FIELD(optimiser), "sgd|adam", NULL, 0, 0,
     "sgd if a rate is given, else adam"},
    {"rate", BF_REAL, FIELD(rate), "X", NULL, 1e-9, 1e6, "learning rate, on the mean loss"},
    {"epochs", BF_INTEGER, FIELD(epochs), "N", NULL, 1, 1e6, "passes over the rows"},
    {"batch", BF_INTEGER, FIELD(batch), "N", NULL, 1, 1e12, "rows in a step, in multiples of 512"},
    {"init", BF_REAL, FIELD(spread), "X", NULL, 0, 1e6, "weights start uniform between -X and X"},
    {0}};

static const bf_option svm_keys[] = {
    SHARED_KEYS,
    {"c", BF_REAL, FIELD(cost), "X", NULL, 1e-9, 1e9, "cost of errors; searched for if unset"},
    {0}};

static bf_single start_single(bf_fitter *fitter) {
  const bf_task *task = fitter->task;
  const settings *keys = task->settings;
  bf_encoding encoding = BF_RAW; // in the default search, `arbiter` tries the others
  if (keys->encoding != BF_UNSET) encoding = keys->encoding;
  else if (!task->searching) encoding = bf_choose_encoding(fitter, BF_RAW).encoding;
  size_t rows =
      keys->rows > 0 ? BF_MIN((size_t)keys->rows, task->data->rows.rows) : bf_useful_rows(task);
  return bf_single_new(fitter, encoding, rows);
}

static bool offer_real(bf_fitter *fitter, const bf_single *single, const char *spec,
                       const char *method) {

  if (fitter->arena.failed) return true;
  bf_candidate candidate = {.spec = spec,
                            .summary = bf_format(&fitter->arena, "%s on %s", method,
                                                 bf_encoding_phrases[single->chain.encoding])};
  size_t rows = single->examples.features.rows, weights = bf_chains_weights(&single->chain);
  return bf_offer_chains(fitter->task, candidate, &single->chain, bf_useful_scale(rows, weights));
}

static void add_term(bf_text *text, long weight, const char *const *names, size_t input) {
  if (text->length) bf_text_add(text, " %c ", weight < 0 ? '-' : '+');
  else if (weight < 0) bf_text_add(text, "-");
  if (labs(weight) > 1) bf_text_add(text, "%ld ", labs(weight));
  bf_add_input_name(text, names, input);
}

// Spells out a short threshold function, and gives the size of a long one.
static const char *describe_whole(bf_fitter *fitter, const bf_chains *chain, size_t terms,
                                  long largest) {
  const char *const *names = fitter->task->input_names;
  double total = 0;
  for (size_t i = 0; i <= chain->features; i++) total += chain->weights[i];
  long threshold = lround(floor(total / 2)) + 1;
  if (terms > MOST_TERMS_SHOWN)
    return bf_format(&fitter->arena, "(a sum of %zu inputs, with whole weights up to %ld) >= %ld",
                     terms, largest, threshold);
  bf_text sum = {.arena = &fitter->arena};
  for (size_t i = 0; i < chain->features; i++)
    if (chain->weights[i]) add_term(&sum, lroundf(chain->weights[i]), names, i);
  return bf_format(&fitter->arena, "(%s) >= %ld", bf_text_string(&sum), threshold);
}

static bool offer_whole(bf_fitter *fitter, const bf_single *single, const char *spec,
                        double scale) {
  const bf_chains *chain = &single->chain;
  size_t terms = 0, rows = single->examples.features.rows;
  long largest = 0;
  for (size_t i = 0; i < chain->features; i++) {
    terms += chain->weights[i] != 0;
    largest = BF_MAX(largest, labs(lroundf(chain->weights[i])));
  }
  // It is the function's name if it misses no row, and far fewer such thresholds exist than chance
  // would need to match the rarer label.
  size_t all = fitter->task->data->rows.rows, ones = bf_dataset_positives(fitter->task->data);
  double rarer = (double)BF_MIN(ones, all - ones) / (double)all;
  double guesses = (double)(terms + 1) * log(2. * (double)largest * (double)chain->features);
  bf_candidate candidate = {.spec = spec,
                            .summary = describe_whole(fitter, chain, terms, largest),
                            .named =
                                bf_accuracy(fitter, &single->examples, 1, chain->weights) == 1 &&
                                -(double)rows * log1p(-rarer) > 2 * guesses + 20};
  return bf_offer_chains(fitter->task, candidate, chain, scale);
}

static bool fit_logistic(bf_task *task) {
  if (!task->data->rows.columns) return true;
  bf_fitter fitter = {.task = task};
  bf_single single = start_single(&fitter);
  bf_objective objective = {BF_LOGISTIC, 1, 0, task->searching ? SEARCH_PASSES : BF_FULL_FIT};
  bf_fit_weights(&fitter, &single.examples, objective, single.chain.weights);
  if (task->searching && bf_accuracy(&fitter, &single.examples, 1, single.chain.weights) > 0.8)
    bf_discount_flips(&fitter, &single);
  double scale = single.chain.encoding == BF_RAW ? bf_make_weights_whole(&fitter, &single) : 0;
  bool offered = scale > 0 ? offer_whole(&fitter, &single, "logistic", scale)
                           : offer_real(&fitter, &single, "logistic", "logistic regression");
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

static bool fit_perceptron(bf_task *task) {
  if (!task->data->rows.columns) return true;
  const settings *keys = task->settings;
  bf_fitter fitter = {.task = task};
  bf_single single = start_single(&fitter);
  bf_descent descent = {keys->optimiser == BF_UNSET ? isnan(keys->rate) : keys->optimiser == ADAM,
                        keys->rate, isnan(keys->spread) ? 0 : keys->spread, keys->epochs,
                        keys->batch};
  bf_descend(&fitter, &single, &descent);
  bool offered = offer_real(&fitter, &single, "perceptron", "single-layer network");
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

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

static bool fit_svm(bf_task *task) {
  if (!task->data->rows.columns) return true;
  const settings *keys = task->settings;
  bf_fitter fitter = {.task = task};
  bf_single single = start_single(&fitter);
  double cost = isnan(keys->cost) ? search_cost(&fitter, &single) : keys->cost;
  fit_margin(&fitter, &single.examples, cost, single.chain.weights);
  const char *method = bf_format(&fitter.arena, "linear SVM with C = %g", cost);
  bool offered = offer_real(&fitter, &single, "svm", method);
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

static const bf_learner logistic = {.name = "logistic",
                                    .help = "logistic regression; finds threshold functions",
                                    .keys = logistic_keys,
                                    .settings_size = sizeof(settings),
                                    .stage = BF_FORMULAS,
                                    .fit = fit_logistic};

static const bf_learner perceptron = {.name = "perceptron",
                                      .help = "a single-layer network, by gradient descent",
                                      .keys = perceptron_keys,
                                      .settings_size = sizeof(settings),
                                      .fit = fit_perceptron};

static const bf_learner svm = {.name = "svm",
                               .help = "a linear support vector machine",
                               .keys = svm_keys,
                               .settings_size = sizeof(settings),
                               .fit = fit_svm};

const bf_learner *const bf_linear_learners[] = {&logistic, &perceptron, &svm, NULL};

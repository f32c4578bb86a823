// The learner `logistic`, which also names threshold functions.
#include "base/ports.h"
#include "learn/linear/learners.h"
#include "learn/linear/single.h"

#include <math.h>
#include <stdlib.h>

enum { SEARCH_PASSES = 60, MOST_TERMS_SHOWN = 12 };

static const bf_option keys[] = {BF_SINGLE_KEYS, {0}};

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

static bool fit(bf_task *task) {
  if (!task->data->rows.columns) return true;
  bf_fitter fitter = {.task = task};
  bf_single single = bf_single_start(&fitter);
  bf_objective objective = {BF_LOGISTIC, 1, 0, task->searching ? SEARCH_PASSES : BF_FULL_FIT};
  bf_fit_weights(&fitter, &single.examples, objective, single.chain.weights);
  if (task->searching && bf_accuracy(&fitter, &single.examples, 1, single.chain.weights) > 0.8)
    bf_discount_flips(&fitter, &single);
  double scale = single.chain.encoding == BF_RAW ? bf_make_weights_whole(&fitter, &single) : 0;
  bool offered = scale > 0 ? offer_whole(&fitter, &single, "logistic", scale)
                           : bf_offer_single(&fitter, &single, "logistic", "logistic regression");
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

const bf_learner bf_logistic_learner = {.name = "logistic",
                                        .help = "logistic regression; finds threshold functions",
                                        .keys = keys,
                                        .settings_size = sizeof(bf_single_settings),
                                        .stage = BF_FORMULAS,
                                        .fit = fit};

// The learner `arbiter`.
#include "learn/puf/designs.h"

#include "learn/linear/single.h"

static bool fit(bf_task *task) {
  size_t stages = task->data->rows.columns, rows = bf_useful_rows(task);
  if (stages < (task->searching ? BF_LEAST_STAGES_TO_SEARCH : 1)) return true;
  bf_fitter fitter = {.task = task};
  bf_encoding_choice choice = bf_choose_encoding(&fitter, BF_PARITY);
  // A fold that goes without an offer counts against the candidate.
  if (task->searching && !task->wanted && !choice.promising)
    return bf_arena_finish(&fitter.arena, task->error);
  bf_single single = bf_single_new(&fitter, choice.encoding, rows);
  bf_fit_weights(&fitter, &single.examples, (bf_objective){BF_LOGISTIC, 1, 0, BF_FULL_FIT},
                 single.chain.weights);
  if (choice.promising) bf_discount_flips(&fitter, &single);
  else
    bf_note_no_fit(task, "A single arbiter chain in either stage order",
                   "xor-arbiter tries more chains; fitting 4", bf_rows_needed(stages, 4));
  bf_candidate candidate = {.spec = "arbiter",
                            .summary = bf_format(&fitter.arena, "arbiter PUF model, %zu stages%s",
                                                 stages, bf_order_clause(&single.chain))};
  bool offered = fitter.arena.failed ||
                 bf_offer_chains(task, candidate, &single.chain, bf_useful_scale(rows, stages + 1));
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

const bf_learner bf_arbiter_learner = {.name = "arbiter",
                                       .help = "an arbiter PUF, in either stage order",
                                       .stage = BF_QUICK,
                                       .fit = fit};

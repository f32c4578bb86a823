#include "learn/puf/designs.h"

#include "base/random.h"
#include "learn/families.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SEARCH_WORDS = 6000000 };

const bf_learner *const bf_puf_learners[] = {&bf_arbiter_learner, &bf_xor_arbiter_learner,
                                             &bf_interpose_learner, &bf_lightweight_learner, NULL};

size_t bf_rows_to_search(const bf_task *task, size_t chains) {
  const bf_bits *rows = &task->data->rows;
  double wanted = fmin(16 * bf_rows_needed(rows->columns, chains),
                       (double)MOST_SEARCH_WORDS / (double)rows->stride);
  double most = fmin(wanted * fmax(task->effort, 1), (double)rows->rows);
  return BF_MAX((size_t)most, bf_useful_rows(task));
}

bf_xor_plan bf_plan_for(const bf_task *task, const bf_features *features, size_t chains) {
  return (bf_xor_plan){chains, chains, bf_xor_allowance(task, features, chains), BF_CLEAN_FIT,
                       bf_subseed(task->seed, task->final)};
}

void bf_attach_memo(bf_fitter *fitter, bf_candidate *candidate, const bf_chains *chains,
                    size_t count) {
  size_t size = sizeof(bf_puf_memo) + count * sizeof(float);
  bf_puf_memo *memo = bf_allocate(&fitter->arena, 1, size);
  if (!memo) return;
  memo->encoding = chains->encoding;
  memo->chains = chains->count;
  memcpy(memo->weights, chains->weights, count * sizeof(float));
  candidate->memo = memo;
  candidate->memo_size = size;
}

void bf_note_no_fit(bf_task *task, const char *tried, const char *larger, double needed) {
  if (!tried || !larger) return;
  needed = fmin(needed, 1e18);
  double unit = pow(10, fmax(0, floor(log10(needed)) - 1)); // two digits are plenty
  bool lacks_pairs = needed > (double)task->data->rows.rows;
  snprintf(task->note, sizeof task->note,
           "%s did not fit these %s pairs. %s takes %s %s noiseless pairs, and noise or bad luck "
           "several times as many; --effort buys a longer search. A failed fit is no evidence "
           "that a design is secure",
           tried, BF_GROUPED(task->data->rows.rows), larger, lacks_pairs ? "about" : "as few as",
           BF_GROUPED((uint64_t)(round(needed / unit) * unit)));
}

const char *bf_order_clause(const bf_chains *chains) {
  if (chains->count % 2 == 0) return ""; // both orders give the same functions
  return chains->encoding == BF_REVERSED_PARITY ? ", in reversed order" : "";
}

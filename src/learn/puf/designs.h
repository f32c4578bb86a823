// The learners of delay-based PUFs, and what they share.
#pragma once

#include "base/text.h"
#include "learn/linear/chains.h"
#include "learn/puf/xor.h"

extern const bf_learner bf_arbiter_learner, bf_xor_arbiter_learner, bf_interpose_learner,
    bf_lightweight_learner;

enum { BF_LEAST_STAGES_TO_SEARCH = 8 };

// A search ends at once at this accuracy on its own rows: a wrong chain would cost more.
#define BF_CLEAN_FIT 0.96

// How many of the task's rows a search for so many chains should read.
size_t bf_rows_to_search(const bf_task *task, size_t chains);

// The plan of a search for exactly so many chains.
bf_xor_plan bf_plan_for(const bf_task *task, const bf_features *features, size_t chains);

// A memo: a model that was found, for the final fit to continue from.
typedef struct {
  bf_encoding encoding;
  size_t chains;
  float weights[];
} bf_puf_memo;

// Gives the candidate a memo of `count` weights. A lack of memory marks the arena.
void bf_attach_memo(bf_fitter *fitter, bf_candidate *candidate, const bf_chains *chains,
                    size_t count);

// Leaves the note that `tried` did not fit, and that `larger` would take about `needed` pairs.
void bf_note_no_fit(bf_task *task, const char *tried, const char *larger, double needed);

// ", in reversed order" where that tells the chains from others, or "".
const char *bf_order_clause(const bf_chains *chains);

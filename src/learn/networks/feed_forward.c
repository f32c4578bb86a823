// The feed-forward learner: its keys, and the fitted chain as gates and as weights.
#include "learn/linear/chains.h"
#include "learn/networks/learners.h"
#include "learn/networks/loop_search.h"

#include <string.h>

typedef struct {
  const char *loops;
} feed_forward_settings;

static const bf_option keys[] = {
    {"loops", BF_TEXT, offsetof(feed_forward_settings, loops), "I-J+I-J", NULL, 0, 0,
     "the known loops: the race after I stages drives stage J, counting the driven stages too"},
    {0}};

// The weights of the stages before the end of section `last`, then the bias there. An earlier
// arbiter's offset travels on with the delay, and so joins the weight of the next stage.
static size_t stage_weights(const bf_looped_chain *chain, size_t last, float *weights) {
  const bf_sectioning *layout = chain->rows->layout;
  size_t stages = 0;
  weights[0] = 0;
  for (size_t i = 0; i <= last; i++) {
    const bf_section *section = &layout->section[i];
    for (size_t k = 0; k < section->inputs; k++) {
      weights[stages++] += chain->weights[section->weights + k];
      weights[stages] = 0;
    }
    weights[stages] += chain->weights[section->bias];
    if (layout->junction[i].drives) weights[++stages] = 0;
  }
  return stages;
}

static bf_lit build(bf_aig *aig, const void *model, bf_precision precision) {
  const bf_looped_chain *chain = model;
  const bf_sectioning *layout = chain->rows->layout;
  bf_lit *selects = BF_NEW(&aig->arena, bf_lit, layout->weights);
  bf_lit *features = BF_NEW(&aig->arena, bf_lit, layout->weights);
  float *weights = BF_NEW(&aig->arena, float, layout->weights);
  if (aig->arena.failed) return BF_FALSE;
  bf_lit answers[BF_MOST_LOOPS + 1] = {0};
  for (size_t i = 0, stages = 0; i < layout->count; i++) {
    const bf_section *section = &layout->section[i];
    for (size_t k = section->first; k < section->first + section->inputs; k++)
      selects[stages++] = bf_input(chain->rows->reversed ? aig->inputs - 1 - k : k);
    bf_lit *answer = &answers[layout->junction[i].arbiter];
    if (layout->junction[i].drives) {
      selects[stages++] = *answer;
      continue;
    }
    memcpy(features, selects, stages * sizeof *selects);
    bf_parity_gates(aig, features, stages, false, precision.form);
    *answer =
        bf_threshold_gates(aig, features, weights, stage_weights(chain, i, weights), precision);
  }
  return answers[layout->count / 2];
}

static bool offer(bf_task *task, const bf_looped_chain *chain, bf_arena *arena) {
  const bf_sectioning *layout = chain->rows->layout;
  const char *loops = ((const feed_forward_settings *)task->settings)->loops;
  float *weights = BF_NEW(arena, float, layout->weights);
  if (!weights) return false;
  json_t *rows = json_array();
  size_t stages = stage_weights(chain, layout->count - 1, weights);
  bf_append_chains(&rows, &(bf_chains){BF_PARITY, 1, stages, weights});
  bf_candidate candidate = {
      .spec = bf_format(arena, "feed-forward:loops=%s", loops),
      .summary = bf_format(arena, "a feed-forward arbiter chain with loops %s%s", loops,
                           chain->rows->reversed ? ", stages reversed" : ""),
      .details = json_pack("{so ss ss}", "chains", rows, "loops", loops, "stage_order",
                           chain->rows->reversed ? "reversed" : "forward")};
  arena->failed |= !candidate.details;
  return bf_offer_rounded(task, candidate, build, chain,
                          bf_useful_scale(chain->rows->rows, layout->weights) / 4);
}

static bool read_loops(const bf_task *task, bf_loops *loops) {
  const char *text = ((const feed_forward_settings *)task->settings)->loops;
  if (!text || strchr(text, '/'))
    return bf_bad_usage(task->error, "feed-forward needs one list of loops, as in "
                                     "feed-forward:loops=16-32+24-48; try mlp if they are unknown");
  return bf_loops_parse(text, task->data->rows.columns, loops, task->error);
}

static bool fit(bf_task *task) {
  bf_loops loops;
  if (!read_loops(task, &loops)) return false;
  bf_sectioning layout = bf_sectioning_of(&loops, task->data->rows.columns);
  bf_arena arena = {0};
  bf_looped_chain chain = bf_search_looped_chain(task, &layout, &arena);
  bool offered = !arena.failed && offer(task, &chain, &arena);
  return bf_arena_finish(&arena, task->error) && offered;
}

const bf_learner bf_feed_forward_learner = {.name = "feed-forward",
                                            .help =
                                                "a feed-forward arbiter PUF whose loops are known",
                                            .keys = keys,
                                            .settings_size = sizeof(feed_forward_settings),
                                            .stage = BF_ON_REQUEST,
                                            .fit = fit};

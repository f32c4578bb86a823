// The mlp learner: a network on each kind of feature, side by side, until one is clearly ahead.
#include "base/text.h"
#include "learn/networks/learners.h"
#include "learn/networks/network_gates.h"
#include "learn/networks/training.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
  const char *hidden;
  int features;
  int64_t epochs, batch;
  double rate, decay;
} mlp_settings;

#define FIELD(name) offsetof(mlp_settings, name)

static const bf_option keys[] = {
    {"hidden", BF_TEXT, FIELD(hidden), "N-N-N", NULL, 0, 0,
     "units in each hidden layer; unset, as many as the rows and the limits support"},
    {"features", BF_CHOICE, FIELD(features), "raw|parity|reversed", NULL, 0, 0,
     "the inputs, or their parities in either stage order; unset, the best of these"},
    {"epochs", BF_INTEGER, FIELD(epochs), "N", NULL, 1, 1e9,
     "passes over the rows; unset, until held-back rows stop improving"},
    {"batch", BF_INTEGER, FIELD(batch), "N", "1024", 1, 4e9,
     "rows in a step, rounded up to a multiple of 512"},
    {"rate", BF_REAL, FIELD(rate), "X", "0.01", 1e-9, 1, "Adam's first learning rate"},
    {"decay", BF_REAL, FIELD(decay), "X", "0.01", 0, 1, "weight decay"},
    {0}};

enum {

  ROWS_PER_WEIGHT = 10,
  GATES_PER_WEIGHT = 12,
  MOST_EPOCHS = 600,
  RETRIES_PER_EFFORT = 3
};
static const double work_per_effort = 4e9, clear_lead = 0.1, weight_scale = 16;

static bool parse_hidden(const char *text, bf_network_shape *shape, boolfit_error *error) {
  const char *at = text;
  for (shape->layers = 1; isdigit((unsigned char)*at) && shape->layers < BF_MOST_LAYERS; at++) {
    char *end;
    size_t width = shape->width[shape->layers++] = strtoull(at, &end, 10);
    shape->width[shape->layers] = 1;
    if (width == 0 || width > BF_WIDEST_LAYER) break;
    if (!*end) return true;
    if (*(at = end) != '-') break;
  }
  return bf_bad_usage(error, "hidden takes up to %d widths from 1 to %d, such as 8-16-8, not '%s'",
                      BF_MOST_LAYERS - 1, BF_WIDEST_LAYER, text);
}

static bf_network_shape default_shape(const bf_task *task) {
  size_t inputs = task->data->rows.columns;
  size_t most =
      BF_MIN(task->data->rows.rows / ROWS_PER_WEIGHT, task->limits.gates / GATES_PER_WEIGHT);
  for (size_t width = 32; width >= 8; width /= 2) {
    bf_network_shape deep = {4, {inputs, width, 2 * width, width, 1}};
    size_t weights = bf_weights_before(&deep, deep.layers);
    if (weights * (width / 8) * (width / 8) <= most) return deep;
  }
  // A unit's own weights, and about ten weights' worth of gates for its answer.
  size_t affordable = task->limits.gates / GATES_PER_WEIGHT / (inputs + 10);
  affordable = BF_MIN(affordable, BF_MAX(task->data->rows.rows / inputs, 2));
  return (bf_network_shape){2, {inputs, BF_MIN(BF_MAX(affordable, 1), 16), 1}};
}

static bf_training_parameters parameters_for(const bf_task *task, const bf_network_shape *shape) {
  const mlp_settings *settings = task->settings;
  bool unset = settings->epochs == BF_UNSET;
  return (bf_training_parameters){
      .shape = *shape,
      .rate = settings->rate,
      .decay = settings->decay,
      .batch_blocks = bf_blocks(settings->batch),
      .epochs = unset ? MOST_EPOCHS * BF_MAX(task->effort, 1) : settings->epochs,
      .most_work = unset ? work_per_effort * fmax(task->effort, 0.25) : INFINITY,
      .stops_early = unset,
      .seed = task->seed};
}

static bool one_round(void *context, size_t index, boolfit_error *error) {
  (void)error;
  bf_training *contender = (bf_training *)context + index;
  if (!contender->finished) bf_training_round(contender);
  return true;
}

static const bf_training *race(bf_task *task, bf_training *contenders, size_t count) {
  const bf_training *leader = contenders;
  for (bool running = true; running;) {
    bf_parallel(task->run, count, one_round, contenders, NULL);
    for (size_t i = 0; i < count; i++)
      if (contenders[i].best_loss < leader->best_loss) leader = &contenders[i];
    running = false;
    for (size_t i = 0; i < count; i++) {
      contenders[i].finished |= contenders[i].best_loss > leader->best_loss + clear_lead;
      running |= !contenders[i].finished && !leader->memorised && !bf_stopped(task->run);
    }
  }
  for (size_t i = 0; i < count; i++) task->work += contenders[i].work;
  return leader;
}

// A narrow network often settles in a poor minimum, but is cheap to start again.
static const bf_training *retry(bf_task *task, const bf_training *best, bf_arena *arena) {
  bf_training_parameters parameters = best->parameters;
  double affordable = parameters.stops_early ? parameters.most_work / 4 / (double)best->work : 0;
  int count = (int)fmin(affordable, RETRIES_PER_EFFORT * task->effort);
  for (int i = 0; i < count && !best->memorised && !bf_stopped(task->run); i++) {
    parameters.seed = bf_subseed(task->seed, i);
    bf_training *next = BF_NEW(arena, bf_training, 1);
    if (next) *next = bf_training_new(arena, task->data, &parameters);
    if (!next || arena->failed) break;
    if (race(task, next, 1)->best_loss < best->best_loss) best = next;
  }
  return best;
}

static bf_lit build(bf_aig *aig, const void *model, bf_precision precision) {
  const bf_training *trained = model;
  const bf_training_parameters *parameters = &trained->parameters;
  const bf_lit *lits = bf_encoding_gates(aig, parameters->encoding, precision.form);
  if (!lits) return BF_FALSE;
  return bf_network_gates(aig, lits, &parameters->shape, trained->best, precision);
}

static bool offer(bf_task *task, const bf_training *trained, bf_arena *arena) {
  const bf_training_parameters *parameters = &trained->parameters;
  bf_text hidden = {.arena = arena};
  for (size_t i = 1; i < parameters->shape.layers; i++)
    bf_text_add(&hidden, "%s%zu", i > 1 ? "-" : "", parameters->shape.width[i]);
  bf_candidate candidate = {
      .spec = "mlp",
      .summary = bf_format(arena, "a network of %s hidden units on %s", bf_text_string(&hidden),
                           bf_encoding_phrases[parameters->encoding]),
      .details = json_pack("{ss ss}", "hidden", bf_text_string(&hidden), "features",
                           bf_encoding_names[parameters->encoding])};
  arena->failed |= !candidate.details;
  return bf_offer_rounded(task, candidate, build, trained, weight_scale);
}

static bool fit(bf_task *task) {
  const mlp_settings *settings = task->settings;
  bf_network_shape shape = default_shape(task);
  if (settings->hidden && !parse_hidden(settings->hidden, &shape, task->error)) return false;
  bf_training_parameters parameters = parameters_for(task, &shape);
  bf_arena arena = {0};
  bf_training contenders[BF_ENCODINGS];
  size_t count = 0;
  for (int kind = 0; kind < BF_ENCODINGS; kind++) {
    parameters.encoding = kind;
    if (settings->features == BF_UNSET || settings->features == kind)
      contenders[count++] = bf_training_new(&arena, task->data, &parameters);
  }
  bool offered =
      !arena.failed && offer(task, retry(task, race(task, contenders, count), &arena), &arena);
  return bf_arena_finish(&arena, task->error) && offered;
}

const bf_learner bf_mlp_learner = {.name = "mlp",
                                   .help = "a small multilayer network, for an unknown structure",
                                   .keys = keys,
                                   .settings_size = sizeof(mlp_settings),
                                   .stage = BF_ON_REQUEST,
                                   .refits_afresh = true,
                                   .fit = fit};

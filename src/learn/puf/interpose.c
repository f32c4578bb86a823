// interpose, by splitting. The lower layer is fitted first as if the interposed bit were constant,
// which is right for half of the rows. Wherever that bit decides the lower layer's answer, the
// label then tells what the upper layer said. The two layers are fitted in turn from there.
#include "learn/puf/designs.h"

#include "base/json.h"
#include "learn/linear/weights.h"
#include "learn/puf/scouts.h"
#include "puf/transform.h"

#include <string.h>

enum { MOST_TURNS = 8, ROWS_PER_WEIGHT = 400 };
static const double half_right = 0.68; // a layer that is right for half of the rows scores 0.75
static const double both_right = 0.8;

typedef struct {
  int64_t up, down;
} settings;

static const bf_option keys[] = {
    {"up", BF_INTEGER, offsetof(settings, up), "N", "1", 1, BF_MOST_CHAINS, "upper chains"},
    {"down", BF_INTEGER, offsetof(settings, down), "N", "4", 1, BF_MOST_CHAINS, "lower chains"},
    {0}};

// The lower layer's weights follow the upper layer's in one array.
typedef struct {
  bf_chains upper, lower;
} layers;

static size_t all_weights(const layers *model) {
  return bf_chains_weights(&model->upper) + bf_chains_weights(&model->lower);
}

static layers layers_new(bf_fitter *fitter) {
  const settings *sizes = fitter->task->settings;
  size_t stages = fitter->task->data->rows.columns;
  layers model = {{BF_PARITY, sizes->up, stages, NULL}, {BF_PARITY, sizes->down, stages + 1, NULL}};
  model.upper.weights = BF_NEW(&fitter->arena, float, all_weights(&model));
  if (model.upper.weights) model.lower.weights = bf_chain_weights(&model.upper, model.upper.count);
  return model;
}

typedef struct {
  bf_fitter *fitter;
  size_t middle;      // the interposed stage
  bf_examples plain;  // the parity features of the challenges alone
  bf_bits lower_rows; // the lower layer's features for an interposed 0
  bf_features lower_features;
} splitting;

static splitting splitting_new(bf_fitter *fitter, size_t rows) {
  const bf_dataset *data = fitter->task->data;
  size_t stages = data->rows.columns;
  splitting self = {
      .fitter = fitter,
      .middle = stages / 2,
      .plain = {bf_encode(&fitter->arena, &data->rows, rows, BF_PARITY), data->labels}};
  bf_wire *wires = BF_NEW(&fitter->arena, bf_wire, stages + 1);
  if (fitter->arena.failed) return self;
  for (size_t i = 0; i <= stages; i++)
    wires[i] = (bf_wire){i == self.middle ? BF_NO_INPUT : i - (i > self.middle), BF_NO_INPUT};
  bf_bits challenges = bf_bits_slice(&data->rows, 0, rows);
  self.lower_rows = bf_rewired(&fitter->arena, &challenges, wires, stages + 1);
  if (fitter->arena.failed) return self;
  bf_parity_transform(&self.lower_rows, false, &self.lower_rows);
  self.lower_features = bf_features_of(&fitter->arena, &self.lower_rows);
  return self;
}

// An interposed 1 negates every feature up to the middle one.
static void mirror(const splitting *self, bf_chains *lower) {
  for (size_t i = 0; i < lower->count; i++)
    bf_scale(bf_chain_weights(lower, i), -1, self->middle + 1);
}

// Those of the first `rows` rows that the interposed bit decides, labelled with that bit.
static bf_examples upper_examples(const splitting *self, bf_fitter *scratch, bf_chains *lower,
                                  size_t rows) {
  const bf_dataset *data = scratch->task->data;
  bf_features features = self->lower_features;
  features.rows = rows = BF_MIN(rows, features.rows);
  uint64_t *bits = bf_responses(scratch, &features, lower->count, lower->weights);
  mirror(self, lower);
  uint64_t *decided = bf_responses(scratch, &features, lower->count, lower->weights);
  mirror(self, lower);
  if (scratch->arena.failed) return (bf_examples){0};
  for (size_t i = 0; i < bf_words(rows); i++) {
    decided[i] ^= bits[i];
    bits[i] ^= data->labels[i];
  }
  bf_dataset all = {.rows = bf_bits_slice(&data->rows, 0, rows), .labels = bits};
  bf_dataset part = bf_dataset_select(&scratch->arena, &all, decided);
  if (scratch->arena.failed) return (bf_examples){0};
  return (bf_examples){bf_encode(&scratch->arena, &part.rows, part.rows.rows, BF_PARITY),
                       part.labels};
}

// The first `rows` rows, with the upper layer's answers interposed.
static bf_examples lower_examples(const splitting *self, bf_fitter *scratch, const bf_chains *upper,
                                  size_t rows) {
  bf_examples plain = bf_first_examples(self->plain, rows);
  bf_bits part = bf_bits_slice(&self->lower_rows, 0, plain.features.rows);
  uint64_t *bits = bf_responses(scratch, &plain.features, upper->count, upper->weights);
  part.words = bf_duplicate(&scratch->arena, part.words, part.rows * part.stride, sizeof(uint64_t));
  if (scratch->arena.failed) return (bf_examples){0};
  for (size_t row = 0; row < part.rows; row++)
    for (size_t i = 0; i < part.stride; i++)
      bf_bits_row(&part, row)[i] ^= bf_word_mask(self->middle + 1, i) * bf_bit(bits, row);
  scratch->task->work += 20 * part.rows * part.stride;
  return (bf_examples){bf_features_of(&scratch->arena, &part), plain.labels};
}

static size_t rows_to_polish(const bf_task *task, const layers *model) {
  return ROWS_PER_WEIGHT * all_weights(model) * (size_t)BF_MAX(task->effort, 1);
}

// Returns the accuracy of the whole model.
static double polish_lower(const splitting *self, bf_fitter *scratch, layers *model) {
  bf_examples examples =
      lower_examples(self, scratch, &model->upper, rows_to_polish(scratch->task, model));
  bf_polish_xor(scratch, &examples, model->lower.count, model->lower.weights);
  return bf_accuracy(scratch, &examples, model->lower.count, model->lower.weights);
}

// Fits each layer in turn to the other's answers, while that helps. Returns the accuracy.
static double take_turns(const splitting *self, layers *model) {
  double accuracy = 0, before = -1;
  for (int turn = 0; turn < MOST_TURNS && accuracy > before + 0.002; turn++) {
    bf_fitter scratch = {.task = self->fitter->task};
    before = accuracy;
    accuracy = polish_lower(self, &scratch, model);
    bf_examples upper =
        upper_examples(self, &scratch, &model->lower, rows_to_polish(scratch.task, model));
    bf_polish_xor(&scratch, &upper, model->upper.count, model->upper.weights);
    self->fitter->arena.failed |= !bf_arena_finish(&scratch.arena, NULL);
  }
  return accuracy;
}

// With a constant bit, the interposed stage and the next share one feature and one weight. A random
// upper layer is just as often right, and tells the two apart.
static void add_middle_stage(const splitting *self, bf_fitter *scratch, layers *model,
                             const float *without, uint64_t seed) {
  size_t width = model->upper.features + 1, middle = self->middle;
  for (size_t chain = 0; chain < model->lower.count; chain++)
    for (size_t i = 0; i <= width; i++)
      bf_chain_weights(&model->lower, chain)[i] =
          without[chain * width + i - (i > middle)] / (i == middle || i == middle + 1 ? 2.f : 1.f);
  bf_random_direction(&(bf_random){seed}, model->upper.weights, bf_chains_weights(&model->upper));
  polish_lower(self, scratch, model);
}

static bf_xor_fit search_layer(bf_fitter *scratch, bf_examples examples, size_t chains, double work,
                               uint64_t seed) {
  if (!examples.features.rows) return (bf_xor_fit){0};
  return bf_search_xor(scratch, &(bf_xor_problem){examples, NULL},
                       (bf_xor_plan){chains, chains, work, half_right, seed});
}

// One try at both layers, with at most about `work` for each search. Returns the accuracy.
static double split(const splitting *self, layers *model, double work, uint64_t seed) {
  bf_fitter scratch = {.task = self->fitter->task};
  bf_xor_fit lower = search_layer(&scratch, self->plain, model->lower.count, work, seed);
  bf_xor_fit upper = {0};
  if (lower.found) {
    add_middle_stage(self, &scratch, model, lower.weights, seed);
    upper = search_layer(&scratch, upper_examples(self, &scratch, &model->lower, SIZE_MAX),
                         model->upper.count, work / 4, seed);
  }
  if (upper.found)
    memcpy(model->upper.weights, upper.weights, bf_chains_weights(&model->upper) * sizeof(float));
  self->fitter->arena.failed |= !bf_arena_finish(&scratch.arena, NULL);
  return upper.found ? take_turns(self, model) : 0;
}

static bool search(const splitting *self, layers *best, double allowance) {
  bf_task *task = self->fitter->task;
  layers model = layers_new(self->fitter);
  double end = (double)task->work + allowance, best_accuracy = 0;
  uint64_t seed = bf_subseed(task->seed, task->final);
  for (size_t try = 0; !self->fitter->arena.failed && best_accuracy < both_right &&
                       (double)task->work < end && !bf_stopped(task->run);
       try++) {
    double accuracy = split(self, &model, end - (double)task->work, bf_subseed(seed, try));
    if (accuracy <= best_accuracy) continue;
    best_accuracy = accuracy;
    memcpy(best->upper.weights, model.upper.weights, all_weights(&model) * sizeof(float));
  }
  return best_accuracy > 0;
}

static bf_lit build(bf_aig *aig, const void *context, bf_precision precision) {
  const layers *model = context;
  size_t stages = aig->inputs, middle = stages / 2;
  bf_lit *plain = bf_encoding_gates(aig, BF_PARITY, precision.form);
  bf_lit *lower = BF_NEW(&aig->arena, bf_lit, stages + 1);
  if (aig->arena.failed) return BF_FALSE;
  bf_lit bit = bf_chains_gates(aig, &model->upper, plain, precision);
  for (size_t i = 0; i <= stages; i++)
    lower[i] = i <= middle ? bf_xor(aig, plain[i], bit) : plain[i - 1];
  return bf_chains_gates(aig, &model->lower, lower, precision);
}

static bool offer(bf_fitter *fitter, const layers *model, bool found) {
  bf_task *task = fitter->task;
  size_t stages = model->upper.features, up = model->upper.count, down = model->lower.count;
  bf_candidate candidate = {
      .spec = bf_format(&fitter->arena, "interpose:up=%zu,down=%zu", up, down),
      .summary =
          bf_format(&fitter->arena, "(%zu, %zu) interpose PUF model, %zu stages", up, down, stages),
      .one_fold = true};
  if (found) bf_attach_memo(fitter, &candidate, &model->upper, all_weights(model));
  else
    bf_note_no_fit(task, "The interpose model", "Fitting it",
                   5 * bf_rows_needed(stages, BF_MAX(up, down)));
  if (task->final) {
    json_t *rows = json_array();
    bf_append_chains(&rows, &model->upper);
    bf_append_chains(&rows, &model->lower);
    candidate.details = json_object();
    bf_json_set(&candidate.details, "chains", rows);
    if (!candidate.details) return bf_no_memory(task->error);
  }
  return bf_offer_rounded(task, candidate, build, model,
                          bf_useful_scale(found ? bf_useful_rows(task) : 0, all_weights(model)));
}

static bool fit(bf_task *task) {
  if (!task->data->rows.columns) return true;
  bf_fitter fitter = {.task = task};
  const bf_puf_memo *start = task->start;
  layers model = layers_new(&fitter);
  // Labels that are right half of the time cost about as many rows as one more chain.
  size_t like = BF_MAX(model.upper.count, model.lower.count) + 1;
  splitting self = splitting_new(&fitter, bf_rows_to_search(task, like));
  bool found = start;
  if (start && !fitter.arena.failed) {
    memcpy(model.upper.weights, start->weights, all_weights(&model) * sizeof(float));
    take_turns(&self, &model);
  } else {
    found = search(&self, &model, bf_xor_allowance(task, &self.plain.features, like));
  }
  bool offered = fitter.arena.failed || offer(&fitter, &model, found);
  return bf_arena_finish(&fitter.arena, task->error) && offered;
}

const bf_learner bf_interpose_learner = {.name = "interpose",
                                         .help = "an interpose PUF, by splitting its two layers",
                                         .keys = keys,
                                         .settings_size = sizeof(settings),

                                         .fit = fit};

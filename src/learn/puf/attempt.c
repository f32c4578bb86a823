// One attempt at an XOR of chains, in three steps.
//
// 1. Where the sum of all the chains' weights, with some choice of signs, gives a large value, the
//    chains tend to agree, and so the label is known. Scouts look for such a direction. That is a
//    search over one vector instead of k, and it needs far fewer rows and steps than fitting all
//    chains from a random start.
// 2. All chains are anchored to that direction, while their other parts spread out.
// 3. They are set free, and then cooled: their norm rises as the steps shrink.
#include "learn/puf/xor.h"

#include "learn/linear/adam.h"
#include "learn/linear/weights.h"
#include "learn/puf/scouts.h"

// Durations are in units of the scouts' memory.
enum { SCOUTING_LIVES = 40, ANCHORED_LIVES = 10, FREE_LIVES = 16, COOLING_LIVES = 3, COOLINGS = 4 };
static const float hot_step = 0.3f; // of a typical weight
static const float anchor_share = 0.6f;

typedef struct {
  const bf_xor_problem *problem;
  const bf_loss_kernels *losses;
  size_t chains, width;
  float edge;

  // Scouts of the second team look at the twisted labels for an odd number of chains, and at the
  // negated labels for an even one.
  bool team;
  size_t block; // the next to train on
  bf_pass pass;
  bf_adam adam;
  float *weights, *anchor, *mean;
  double memory;
} attempt;

static bool is_twisted(const attempt *self, bool team) {
  return team && self->chains % 2 && self->problem->twisted;
}

static void load_signs(const attempt *self, size_t block, bool team, float *signs) {
  bf_examples examples = bf_xor_examples(self->problem, is_twisted(self, team));
  uint64_t labels[BF_BLOCK_ROWS / 64], negation = team && self->chains % 2 == 0 ? ~0ull : 0;
  for (size_t i = 0; i < BF_COUNT(labels); i++)
    labels[i] = bf_block_labels(examples.labels, block)[i] ^ negation;
  self->pass.kernels->signs(labels, bf_rows_in_block(&examples.features, block), signs);
}

static void score_tails(const void *context, size_t block, float *sums, double *scores) {
  const attempt *self = context;
  _Alignas(64) float signs[BF_BLOCK_ROWS];
  for (size_t scout = 0; scout < BF_SCOUTS; scout++) {
    if (scout % (BF_SCOUTS / 2) == 0) load_signs(self, block, scout > 0, signs);
    scores[scout] +=
        self->losses->tails(sums + scout * BF_BLOCK_ROWS, signs, self->edge, self->chains % 2);
  }
}

static void count_right(const void *context, size_t block, float *sums, double *right) {
  const attempt *self = context;
  _Alignas(64) float signs[BF_BLOCK_ROWS];
  load_signs(self, block, self->team, signs);
  *right += (double)self->losses->soft_xor(self->chains, sums, signs);
}

// Makes the chains' mean lie along the anchor, at a fixed share of their norm.
static void hold_to_anchor(attempt *self) {
  size_t width = self->width;
  float *end = self->weights + self->chains * width;
  bf_scale(self->mean, 0, width);
  for (float *chain = self->weights; chain < end; chain += width)
    bf_add_scaled(self->mean, 1 / (float)self->chains, chain, width);
  for (float *chain = self->weights; chain < end; chain += width) {
    bf_add_scaled(chain, -1, self->mean, width);
    bf_project_out(chain, self->anchor, width);
    bf_set_norm(chain, sqrtf(1 - anchor_share * anchor_share), width);
    bf_add_scaled(chain, anchor_share, self->anchor, width);
  }
}

typedef struct {
  double lives;
  float norm, step;
  bool anchored;
} phase;

// Returns the accuracy along the way.
static double train(attempt *self, bf_task *task, phase how) {
  double memory = self->memory / BF_BLOCK_ROWS, right = 0;
  size_t batch = (size_t)fmax(1, round(memory * hot_step * hot_step)), rows = 0;
  size_t steps = (size_t)ceil(how.lives / (hot_step * hot_step));
  for (size_t step = 0; step < steps && !bf_stopped(task->run); step++) {
    if (how.anchored) hold_to_anchor(self);
    for (size_t chain = 0; chain < self->chains; chain++)
      bf_set_norm(self->weights + chain * self->width, how.norm, self->width);
    bf_pass_result result = bf_pass_run(&self->pass, self->weights, (bf_range){self->block, batch},
                                        self->adam.gradient);
    self->block += batch;
    right += result.totals[0];
    rows += result.rows;
    bf_adam_step(&self->adam, self->weights, how.step * how.norm / sqrtf((float)self->width));
    task->work += (batch + 1) * bf_block_work(&self->pass.layer);
  }
  return rows ? right / (double)rows : 0;
}

static double part_and_cool(attempt *self, bf_task *task, float norm, double free_lives) {
  train(self, task, (phase){ANCHORED_LIVES, norm, hot_step, self->chains > 1});
  phase how = {free_lives, norm, hot_step, false};
  double accuracy = train(self, task, how);
  for (int i = 0; i < COOLINGS; i++) {
    how = (phase){COOLING_LIVES, 1.5f * how.norm, 0.6f * how.step, false};
    accuracy = train(self, task, how);
  }
  return accuracy;
}

// Too long a memory sticks in chance peaks, and too short a one leaves the true peak. Wrong labels
// weaken that peak, so later rounds try longer memories where the rows allow.
static double choose_memory(const bf_features *features, size_t chains, size_t round,
                            bf_random *random) {
  static const double factors[] = {0.7, 1.5, 6, 3, 12};
  double wanted = bf_rows_needed(features->count, chains) * factors[round % BF_COUNT(factors)];
  double most = (double)features->rows * 0.4 * pow(2.5, bf_random_uniform(random));
  return fmax(fmin(wanted, most), BF_BLOCK_ROWS);
}

void bf_attempt_xor(bf_fitter *fitter, const bf_xor_problem *problem, size_t round, uint64_t seed,
                    bf_xor_fit *fit) {
  const bf_features *features = &problem->examples.features;
  size_t chains = fit->chains, width = features->count + 1;
  bf_random random = {seed};
  attempt self = {
      .problem = problem,

      .losses = bf_loss_kernels_get(),
      .chains = chains,
      .width = width,
      .block = 1,
      .pass = bf_pass_new(&fitter->arena, features, chains, count_right, &self, fitter->task->run),
      .adam = bf_adam_new(&fitter->arena, chains * width),
      .weights = fit->weights,
      .anchor = BF_NEW(&fitter->arena, float, width),
      .mean = BF_NEW(&fitter->arena, float, width),
      .memory = choose_memory(features, chains, round, &random)};
  self.pass.layer.precise = false;
  // The more chains, the further out they all agree.
  self.edge = (float)fmax(0, 1.9 * log((double)chains) - 1.8 + 0.7 * bf_random_uniform(&random));
  // Chains that are nearly orthogonal leave the scouts a weak peak. Odd rounds therefore give the
  // time to the free chains, which see more but search a larger space.
  double longer = fmin(1 + (double)round / 4, 3);
  double scouting_lives = SCOUTING_LIVES * (round % 2 ? 0.5 : longer);
  double free_lives = FREE_LIVES * (round % 2 ? 3 * longer : 1);
  bf_scouting scouting = {features, score_tails, &self, self.memory, scouting_lives, NULL};
  bool team = bf_scout(fitter, &scouting, &random, self.anchor).team;
  if (fitter->arena.failed) return;

  self.team = team;
  for (size_t i = 0; i < chains; i++) bf_random_direction(&random, fit->weights + i * width, width);
  // With a norm much above or below these, the chains do not part.
  float norm = (float)(0.9 - 0.25 * bf_random_uniform(&random));
  fit->accuracy = part_and_cool(&self, fitter->task, norm, free_lives);
  fit->twisted = is_twisted(&self, team);
  if (team && chains % 2 == 0) bf_scale(fit->weights, -1, width);
}

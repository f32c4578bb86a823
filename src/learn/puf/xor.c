#include "learn/puf/xor.h"

#include "base/random.h"
#include "base/statistics.h"
#include "learn/linear/weights.h"

enum {
  MOST_AT_ONCE = 64,
  POLISH_PASSES = 120,
  CHECK_ROWS_PER_WEIGHT = 100,
  SCORING_ROWS = 100000,
  EARLY_ROUNDS = 3,
  // Once a fit is convincing but not exact, the labels are probably noisy.
  ROUNDS_TO_CONFIRM = 4
};
static const double convincing = 0.7;

// Fitted to runs of this search: each chain multiplies the rows by about half the square root of
// the number of features.
double bf_rows_needed(size_t features, size_t chains) {
  double width = (double)features + 1, to_fit = 8 * width * (double)chains;
  return fmax(to_fit, 1.3 * width * width * pow(fmax(2, 0.46 * sqrt(width)), (double)chains - 4));
}

size_t bf_chains_supported(size_t features, size_t rows) {
  size_t chains = 1;
  while (chains < BF_MIN((size_t)BF_MOST_CHAINS - 1, features / 4) &&
         (double)rows >= 0.7 * bf_rows_needed(features, chains + 1))
    chains++;
  return chains;
}

double bf_xor_allowance(const bf_task *task, const bf_features *features, size_t chains) {
  double rows = fmin((double)features->rows, 4 * bf_rows_needed(features->count, chains));
  // The default search runs on every file, so it is frugal, and on small ones most of all.
  double frugal = fmin(1.8e8 * fmax(fmin(rows / 9e3, 1), pow(rows / 1.2e4, 2)), 5e9);
  double work = task->searching ? fmin(frugal, 5e4 * rows) : fmin(2e5 * rows, 1e11);
  return work * fmax(task->effort, 0.25);
}

void bf_polish_xor(bf_fitter *fitter, const bf_examples *examples, size_t chains, float *weights) {
  bf_fit_weights(fitter, examples, (bf_objective){BF_NOISY_XOR, chains, 0, POLISH_PASSES}, weights);
}

typedef struct {
  bf_xor_fit fit;
  size_t round;
  uint64_t seed, work;
} entry;

typedef struct {
  bf_fitter *fitter;
  const bf_xor_problem *problem;
  bf_xor_plan plan;
  size_t rows;     // that fits are scored on
  double baseline; // the accuracy of the best constant
  bf_xor_fit best;
  double best_saving;
  size_t last_round;
  entry wave[MOST_AT_ONCE];
} search;

// How much shorter the fit makes a description of the labels, less a price for its weights.
static double saving(const search *self, const bf_xor_fit *fit) {
  double gain = bf_entropy(self->baseline) - bf_entropy(fmax(fit->accuracy, 0.5));
  size_t weights = fit->chains * (self->problem->examples.features.count + 1);
  return (double)self->rows * gain - 2 * (double)weights;
}

static bool run_attempt(void *context, size_t index, boolfit_error *error) {
  search *self = context;
  entry *job = &self->wave[index];
  bf_task own = {.run = self->fitter->task->run};
  bf_fitter fitter = {.task = &own};
  bf_attempt_xor(&fitter, self->problem, job->round, job->seed, &job->fit);
  job->work = own.work;
  return bf_arena_finish(&fitter.arena, error);
}

static void finish(search *self, bf_xor_fit *fit) {
  size_t weights = fit->chains * (self->problem->examples.features.count + 1);
  // The soft XOR's units saturate at about twice the rate of logistic ones.
  bf_scale(fit->weights, 2, weights);
  bf_settle_xor(self->fitter, self->problem, CHECK_ROWS_PER_WEIGHT * weights,
                self->plan.least_chains < self->plan.most_chains, fit);
  bf_examples examples =
      bf_first_examples(bf_xor_examples(self->problem, fit->twisted), self->rows);
  fit->accuracy = bf_accuracy(self->fitter, &examples, fit->chains, fit->weights);
  fit->found = saving(self, fit) > 0;
}

static void judge(search *self, entry *job) {
  bf_xor_fit *fit = &job->fit;
  self->fitter->task->work += job->work;
  if (saving(self, fit) > 0 && fit->accuracy > self->baseline + 0.04) finish(self, fit);
  double saved = saving(self, fit), gain = saved - self->best_saving;
  if (fit->found == self->best.found ? gain <= 0 : !fit->found) return;
  if (fit->found && fit->accuracy >= convincing &&
      (!self->best.found || fit->accuracy > self->best.accuracy + 0.01))
    self->last_round = job->round + ROUNDS_TO_CONFIRM;
  bf_xor_fit beaten = self->best;
  self->best = *fit;
  self->best_saving = saved;
  *fit = beaten; // its room is used again
}

// The most chains that are still worth a try. Too few chains may mimic the right number, but only
// roughly and only when some of those are alike.
static size_t most_chains_left(const search *self) {
  bool close = self->best.found && self->best.accuracy >= convincing;
  return BF_MIN(close ? self->best.chains + 2 : SIZE_MAX, self->plan.most_chains);
}

// Fewer chains than the rows could support are found early or never.
static bool is_worth_trying(const search *self, const entry *job, size_t most) {
  const bf_features *features = &self->problem->examples.features;
  if (job->fit.chains >= most) return job->fit.chains == most;
  return job->round < EARLY_ROUNDS ||
         (double)features->rows < 4 * bf_rows_needed(features->count, job->fit.chains);
}

static bool is_over(const search *self, size_t round, uint64_t work_before) {
  const bf_task *task = self->fitter->task;
  if (self->fitter->arena.failed) return true;
  if (!self->best.chains) return false;
  return (self->best.found && self->best.accuracy >= self->plan.enough) ||
         round > self->last_round || (double)(task->work - work_before) >= self->plan.work ||
         bf_stopped(task->run);
}

// Attempts are judged strictly in turn, and threads only run the next few ahead of time. The first
// attempts often succeed, so waves start small.
static void run_waves(search *self, size_t widest) {
  const bf_task *task = self->fitter->task;
  size_t choices = self->plan.most_chains - self->plan.least_chains + 1, next = 0;
  for (uint64_t work_before = task->work; !is_over(self, next / choices, work_before);) {
    size_t most = most_chains_left(self), count = 0;
    for (size_t wanted = BF_MIN(1 + next / choices / 2, widest); count < wanted; next++) {
      entry *job = &self->wave[count];
      *job = (entry){{self->plan.least_chains + next % choices, .weights = job->fit.weights},
                     next / choices,
                     bf_subseed(self->plan.seed, next),
                     0};
      count += is_worth_trying(self, job, most);
    }
    self->fitter->arena.failed |= !bf_parallel(task->run, count, run_attempt, self, NULL);
    for (size_t i = 0; i < count && !is_over(self, self->wave[i].round, work_before); i++) {
      size_t after =
          self->wave[i].round * choices + self->wave[i].fit.chains - self->plan.least_chains + 1;
      judge(self, &self->wave[i]);
      if (most_chains_left(self) == most) continue;
      next = after; // the rest of the wave was planned on older knowledge
      break;
    }
  }
}

bf_xor_fit bf_search_xor(bf_fitter *fitter, const bf_xor_problem *problem, bf_xor_plan plan) {
  const bf_features *features = &problem->examples.features;
  size_t room = plan.most_chains * (features->count + 1), ones = 0;
  // Attempts differ in length, so each further thread needs several to keep it busy.
  size_t at_once = BF_MIN(6 * bf_thread_count(fitter->task->run) - 5, MOST_AT_ONCE);
  float *memory = BF_NEW(&fitter->arena, float, (at_once + 1) * room);
  search self = {.fitter = fitter,
                 .problem = problem,
                 .plan = plan,
                 .rows = BF_MIN(features->rows, (size_t)SCORING_ROWS),
                 .best = {.weights = memory},
                 .best_saving = -INFINITY,
                 .last_round = SIZE_MAX};
  if (fitter->arena.failed) return self.best;
  for (size_t i = 0; i < at_once; i++) self.wave[i].fit.weights = memory + (i + 1) * room;
  for (size_t row = 0; row < self.rows; row++) ones += bf_bit(problem->examples.labels, row);
  self.baseline = (double)BF_MAX(ones, self.rows - ones) / (double)self.rows;
  run_waves(&self, at_once);
  return self.best;
}

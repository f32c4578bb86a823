#include "learn/networks/loop_search.h"

#include "base/random.h"
#include "learn/linear/weights.h"

#include <string.h>

enum { MOST_ROWS = 1 << 18, CHECK_BLOCKS = 32, WAVE = 4, WAVES = 6, ROUNDS_PER_EFFORT = 6 };
static const double promising_error = 0.35, clean_error = 0.015;
static const double work_per_effort = 3e9; // which only very long chains reach

typedef struct {
  size_t steps, batch_blocks;
  float rate[2], loop_gain[2], response_gain[2]; // at the first step and the last
} schedule;

static const schedule exploring = {600, 2, {0.3f, 0.1f}, {1, 4}, {1, 3}};
static const schedule polishing = {2000, 4, {0.03f, 0.001f}, {4, 100}, {3, 60}};

typedef struct {
  bf_looped_chain chain;
  bf_random random;
  double error;
  uint64_t blocks;
} attempt;

typedef struct {
  const bf_run *run;
  const bf_cut_rows *orders; // forward and reversed
  attempt attempts[WAVE], best;
} search;

static float between(const float ends[2], float progress) {
  return ends[0] * powf(ends[1] / ends[0], progress);
}

static void descend(attempt *self, const schedule *plan, const bf_run *run) {
  bf_looped_chain *chain = &self->chain;
  size_t blocks = bf_blocks(chain->rows->rows), count = chain->adam.count;
  bf_adam_reset(&chain->adam);
  for (size_t step = 0; step < plan->steps && !bf_stopped(run); step++) {
    float progress = (float)step / (float)plan->steps;
    bf_looped_chain_prepare(chain, between(plan->loop_gain, progress),
                            between(plan->response_gain, progress));
    for (size_t i = 0; i < BF_MIN(blocks, plan->batch_blocks); i++)
      bf_looped_chain_add_gradient(chain, self->blocks++ % blocks);
    bf_adam_step(&chain->adam, chain->weights, between(plan->rate, progress));
    bf_set_norm(chain->weights, sqrtf((float)count), count);
  }
  self->error = bf_looped_chain_error(chain, CHECK_BLOCKS);
}

static void copy_chain(bf_looped_chain *to, const bf_looped_chain *from) {
  to->rows = from->rows;
  memcpy(to->weights, from->weights, from->adam.count * sizeof *from->weights);
}

// Late stages are learned first, and a delay times its own sign looks the same when it is negated.
// So a descent sticks with a run of stages negated and nonsense before them: undo one such guess.
static void mutate(attempt *self, const bf_looped_chain *best) {
  const bf_sectioning *layout = best->rows->layout;
  size_t last = bf_random_below(&self->random, layout->count - 1);
  size_t first = layout->section[bf_random_below(&self->random, last + 1)].weights;
  float *weights = self->chain.weights;
  copy_chain(&self->chain, best);
  for (size_t i = 0; i < first; i++) weights[i] = 0.3f * (float)bf_random_normal(&self->random);
  bf_scale(weights + first, -1, layout->section[last].bias + 1 - first);
}

static bool try_once(void *context, size_t index, boolfit_error *error) {
  (void)error;
  search *self = context;
  attempt *mine = &self->attempts[index];
  bool promising = self->best.error < promising_error;
  if (promising && index % 2) {
    mutate(mine, &self->best.chain);
  } else {
    mine->chain.rows = promising ? self->best.chain.rows : &self->orders[index % 2];
    for (size_t i = 0; i < mine->chain.adam.count; i++)
      mine->chain.weights[i] = (float)bf_random_normal(&mine->random);
  }
  descend(mine, &exploring, self->run);
  return true;
}

static void run_wave(search *self) {
  bf_parallel(self->run, WAVE, try_once, self, NULL);
  for (const attempt *next = self->attempts; next < self->attempts + WAVE; next++) {
    if (next->error >= self->best.error) continue;
    self->best.error = next->error;
    copy_chain(&self->best.chain, &next->chain);
  }
}

static void run_round(search *self) {
  self->best.error = INFINITY;
  for (int wave = 0; wave < WAVES; wave++) run_wave(self);
  descend(&self->best, &polishing, self->run);
}

static uint64_t work_so_far(const search *self) {
  uint64_t blocks = self->best.blocks, work = 0;
  for (size_t i = 0; i < WAVE; i++) blocks += self->attempts[i].blocks;
  for (size_t i = 0; i < self->orders->layout->count; i++)
    work += blocks * 2 * bf_block_work(&self->best.chain.layers[i]);
  return work;
}

bf_looped_chain bf_search_looped_chain(bf_task *task, const bf_sectioning *layout,
                                       bf_arena *arena) {
  bf_cut_rows *orders = BF_NEW(arena, bf_cut_rows, 2);
  if (!orders) return (bf_looped_chain){0};
  size_t rows = BF_MIN(task->data->rows.rows, MOST_ROWS);
  for (int reversed = 0; reversed < 2; reversed++)
    orders[reversed] = bf_cut_rows_new(arena, layout, task->data, rows, reversed);
  search self = {
      .run = task->run, .orders = orders, .best = {.chain = bf_looped_chain_new(arena, orders)}};
  for (size_t i = 0; i < WAVE; i++)
    self.attempts[i] = (attempt){.chain = bf_looped_chain_new(arena, orders),
                                 .random = {bf_subseed(task->seed, i)}};
  bf_looped_chain winner = bf_looped_chain_new(arena, orders);
  if (arena->failed) return winner;
  double least = INFINITY;
  int rounds = ROUNDS_PER_EFFORT * task->effort;
  do {
    run_round(&self);
    if (self.best.error < least) copy_chain(&winner, &self.best.chain);
    least = fmin(least, self.best.error);
  } while (--rounds > 0 && least > clean_error &&
           (double)work_so_far(&self) < work_per_effort * task->effort && !bf_stopped(task->run));
  task->work += work_so_far(&self);
  return winner;
}

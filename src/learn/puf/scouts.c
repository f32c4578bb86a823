#include "learn/puf/scouts.h"

#include "learn/linear/weights.h"

#include <string.h>

static const double longest_stride = 0.4; // radians

typedef struct {
  const bf_scouting *scouting;
  bf_pass pass;
  size_t width, block;
  float *places, *gradients, *recent_places; // one vector for each scout
  double scores[BF_SCOUTS], recent_scores[BF_SCOUTS];
} party;

void bf_random_direction(bf_random *random, float *direction, size_t count) {
  for (size_t i = 0; i < count; i++) direction[i] = (float)bf_random_normal(random);
  bf_set_norm(direction, 1, count);
}

static void survey(party *self, size_t batch) {
  const bf_features *features = self->scouting->features;
  // A short last block is not a batch by itself: its score would be mostly luck.
  bf_range blocks = {self->block + 1, 0};
  for (size_t rows = 0; rows < BF_MIN(batch * BF_BLOCK_ROWS - BF_BLOCK_ROWS / 4, features->rows);
       blocks.count++) {
    self->block = self->block + 1 < bf_blocks(features->rows) ? self->block + 1 : 0;
    rows += bf_rows_in_block(features, self->block);
  }
  memset(self->gradients, 0, BF_SCOUTS * self->width * sizeof *self->gradients);
  bf_pass_result result = bf_pass_run(&self->pass, self->places, blocks, self->gradients);
  for (size_t scout = 0; scout < BF_SCOUTS; scout++)
    self->scores[scout] = result.totals[scout] / (double)result.rows;
}

static void move(party *self, size_t scout, float stride) {
  size_t width = self->width;
  float *place = self->places + scout * width, *gradient = self->gradients + scout * width;
  float *recent = self->recent_places + scout * width, share = stride * stride;
  self->recent_scores[scout] += share * (self->scores[scout] - self->recent_scores[scout]);
  bf_scale(recent, 1 - share, width);
  bf_add_scaled(recent, share, place, width);
  bf_project_out(gradient, place, width);
  bf_set_norm(gradient, stride, width);
  bf_add_scaled(place, 1, gradient, width);
  bf_set_norm(place, 1, width);
}

static bf_sighting roam(party *self, bf_task *task, float *direction) {
  // A random walk forgets its place after 1 / stride^2 steps.
  double memory = self->scouting->memory / BF_BLOCK_ROWS;
  size_t batch = (size_t)fmax(1, memory * longest_stride * longest_stride);
  float stride = (float)fmin(sqrt((double)batch / memory), 1.5 * longest_stride);
  size_t steps = (size_t)ceil(self->scouting->lives / (stride * stride));
  bf_sighting best = {false, -INFINITY};
  for (size_t step = 0; step < steps && (!step || !bf_stopped(task->run)); step++) {
    survey(self, batch);
    task->work += (batch + 1) * bf_block_work(&self->pass.layer);
    for (size_t scout = 0; scout < BF_SCOUTS; scout++) {
      move(self, scout, stride);
      if (self->recent_scores[scout] <= best.score) continue;
      best = (bf_sighting){scout >= BF_SCOUTS / 2, self->recent_scores[scout]};
      memcpy(direction, self->recent_places + scout * self->width, self->width * sizeof(float));
    }
  }
  bf_set_norm(direction, 1, self->width);
  return best;
}

bf_sighting bf_scout(bf_fitter *fitter, const bf_scouting *scouting, bf_random *random,
                     float *direction) {
  size_t width = scouting->features->count + 1, all = BF_SCOUTS * width;
  bf_pass pass = bf_pass_new(&fitter->arena, scouting->features, BF_SCOUTS, scouting->score,
                             scouting->context, fitter->task->run);
  float *memory = BF_NEW(&fitter->arena, float, 3 * all);
  if (fitter->arena.failed) return (bf_sighting){0};
  pass.layer.precise = false;
  party self = {.scouting = scouting,
                .pass = pass,
                .width = width,
                .block = bf_random_below(random, bf_blocks(scouting->features->rows)),
                .places = memory,
                .gradients = memory + all,
                .recent_places = memory + 2 * all};
  for (float *place = self.places; place < self.places + all; place += width)
    if (scouting->start) memcpy(place, scouting->start, width * sizeof *place);
    else bf_random_direction(random, place, width);
  bf_sighting best = roam(&self, fitter->task, direction);
  bf_release(&fitter->arena, memory);
  bf_pass_release(&fitter->arena, &pass);
  return best;
}

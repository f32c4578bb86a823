// A search for one direction in feature space, by several unit vectors that climb a score in large,
// noisy steps. The noise of small batches is what keeps them out of the shallow peaks that chance
// leaves in a finite sample.
#pragma once

#include "base/random.h"
#include "learn/linear/fit.h"
#include "learn/linear/pass.h"

// Scouts come in two teams, which may look for different things. The first half are the first team.
enum { BF_SCOUTS = BF_PASS_TOTALS };

typedef struct {
  const bf_features *features;
  bf_block_loss *score; // gives slopes to climb, and adds each scout's score to its total
  const void *context;
  double memory;      // rows after which a scout has forgotten where it was; fewer means more noise
  double lives;       // how long to run, in units of `memory`
  const float *start; // of every scout; NULL for random directions
} bf_scouting;

typedef struct {
  bool team;
  double score; // for each row
} bf_sighting;

// Writes the best direction that any scout stayed near, with norm 1.
bf_sighting bf_scout(bf_fitter *fitter, const bf_scouting *scouting, bf_random *random,
                     float *direction);

void bf_random_direction(bf_random *random, float *direction, size_t count);

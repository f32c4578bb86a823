// The candidates of one output with their held-out misses, and the rule that chooses among them.
#pragma once

#include "select/trial.h"

typedef struct {
  bf_fit fit;        // from the first fold
  uint64_t *misses;  // one bit for each held-out row, fold after fold
  size_t scored;     // how many of those rows it has been scored on
  double seen_error; // on the rows that it was fitted to; 0 where that does not matter
  enum {
    BF_RACING,
    BF_BEATEN, // clearly worse than another
    BF_DROPPED // to save work, though it might have won
  } state;
} bf_entrant;

typedef struct {
  bf_entrant *entrants;
  size_t count, capacity;
  double coverage; // the share of all inputs that the fit sees, and so may simply remember
  bool strict;     // the fewest errors win, however narrowly
} bf_standings;

// The first `rows` held-out rows, less those whose place is `skipped` modulo BF_SLICES.
typedef struct {
  size_t rows;
  int skipped; // BF_UNSET for none
} bf_evidence;

enum { BF_SLICES = 8 };

// All that the racing entrants have been scored on.
bf_evidence bf_all_evidence(const bf_standings *standings);

bool bf_entrant_is_exact(const bf_entrant *entrant);
size_t bf_entrant_errors(const bf_entrant *entrant, bf_evidence evidence);
double bf_entrant_accuracy(const bf_entrant *entrant);

// By how many standard errors `entrant` does worse than `other`, on the same rows.
double bf_deficit(const bf_standings *standings, const bf_entrant *entrant, const bf_entrant *other,
                  bf_evidence evidence);

// Both look at the entrants that are not beaten and were scored on all of the evidence.
bf_entrant *bf_most_accurate(const bf_standings *standings, bf_evidence evidence);
// Of those that are statistically equal to the most accurate: a named one, else the smallest.
bf_entrant *bf_choose(const bf_standings *standings, bf_evidence evidence);

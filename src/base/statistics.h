// Intervals and tests for proportions.
#pragma once

#define BF_NORMAL_95 1.959964

typedef struct {
  double value, low, high;
} bf_interval;

// The 95% Wilson interval of a fraction seen in `trials` trials; [0, 1] when there are none.
bf_interval bf_wilson_interval(double fraction, double trials);

// An upper bound on log P(at least `successes` of `trials`), each with the given chance.
double bf_log_tail_bound(double successes, double trials, double chance);

// In nats, of a label that is 1 with this chance.
double bf_entropy(double chance);

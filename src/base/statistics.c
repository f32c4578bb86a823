#include "base/statistics.h"

#include <math.h>

bf_interval bf_wilson_interval(double fraction, double trials) {
  if (trials <= 0) return (bf_interval){fraction, 0, 1};
  const double z = BF_NORMAL_95;
  double prior = z * z / trials, centre = (fraction + prior / 2) / (1 + prior);
  double half = sqrt(prior * fmax(0, fraction * (1 - fraction)) + prior * prior / 4) / (1 + prior);
  return (bf_interval){fraction, fmax(0, fmin(fraction, centre - half)),
                       fmin(1, fmax(fraction, centre + half))};
}

// Chernoff's bound: minus the trials times the divergence of the seen rate from the chance.
double bf_log_tail_bound(double successes, double trials, double chance) {
  if (successes <= trials * chance) return 0;
  double failures = trials - successes;
  double bound = -successes * log(successes / (trials * chance));
  return failures > 0 ? bound - failures * log(failures / (trials * (1 - chance))) : bound;
}

double bf_entropy(double chance) {
  return chance > 0 && chance < 1 ? -chance * log(chance) - (1 - chance) * log(1 - chance) : 0;
}

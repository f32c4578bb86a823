#include "study/census.h"

#include "kernels/count.h"

bf_tally bf_tally_at(const bf_distinct *distinct, size_t output, size_t input) {
  size_t at = output * distinct->rows.rows + input;
  if (distinct->repeats) return (bf_tally){distinct->repeats[at], distinct->ones[at]};
  return (bf_tally){!distinct->known.words || bf_bit(bf_bits_row(&distinct->known, output), input),
                    bf_bit(bf_bits_row(&distinct->labels, output), input)};
}

bf_majority_kind bf_majority_at(const bf_distinct *distinct, size_t output, size_t input) {
  bf_tally tally = bf_tally_at(distinct, output, input);
  uint32_t zeros = tally.given - tally.ones;
  if (zeros == tally.ones) return tally.given ? BF_TIED : BF_NO_RESPONSE;
  return zeros > tally.ones ? BF_MOSTLY_ZERO : BF_MOSTLY_ONE;
}

// Repeats of one input are not independent, so each interval counts distinct inputs as its trials.
bf_census bf_census_of(const bf_distinct *distinct, size_t output) {
  bf_census census = {0};
  double responses = 0, zeros = 0, agreement = 0;
  if (!distinct->repeats) {
    const bf_count_kernels *count = bf_count_kernels_get();
    size_t words = distinct->labels.stride;
    census.known = distinct->known.words ? count->ones(bf_bits_row(&distinct->known, output), words)
                                         : distinct->rows.rows;
    responses = (double)census.known;
    zeros = responses - (double)count->ones(bf_bits_row(&distinct->labels, output), words);
  }
  for (size_t i = 0; distinct->repeats && i < distinct->rows.rows; i++) {
    bf_tally tally = bf_tally_at(distinct, output, i);
    census.known += tally.given > 0;
    responses += tally.given;
    zeros += tally.given - tally.ones;
    if (tally.given < 2) continue;
    double share = (double)tally.ones / tally.given;
    census.repeated++;
    agreement += share * share + (1 - share) * (1 - share);
  }
  bf_interval share = bf_wilson_interval(zeros / BF_MAX(responses, 1), census.known);
  census.bias = (bf_interval){2 * share.value - 1, 2 * share.low - 1, 2 * share.high - 1};
  census.reliability = bf_wilson_interval(agreement / BF_MAX(census.repeated, 1), census.repeated);
  return census;
}

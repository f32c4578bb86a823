#include "select/standings.h"

#include <math.h>

enum { FAR_SMALLER = 20 };

static uint64_t evidence_mask(bf_evidence evidence, size_t word) {
  uint64_t slice = evidence.skipped == BF_UNSET ? 0 : 0x0101010101010101u << evidence.skipped;
  return bf_word_mask(evidence.rows, word) & ~slice;
}

size_t bf_entrant_errors(const bf_entrant *entrant, bf_evidence evidence) {
  size_t errors = 0;
  for (size_t i = 0; i < bf_words(evidence.rows); i++)
    errors += __builtin_popcountll(entrant->misses[i] & evidence_mask(evidence, i));
  return errors;
}

double bf_entrant_accuracy(const bf_entrant *entrant) {
  size_t errors = bf_entrant_errors(entrant, (bf_evidence){entrant->scored, BF_UNSET});
  return entrant->scored ? 1 - (double)errors / (double)entrant->scored : NAN;
}

// Errors over the whole input space, scaled to the evidence. What a named formula misses among the
// rows that it has seen is noise, which it would be wrong to remember.
static double loss(const bf_standings *standings, const bf_entrant *entrant, bf_evidence evidence) {
  double seen = entrant->fit.named ? 0 : entrant->seen_error * (double)evidence.rows;
  return (1 - standings->coverage) * (double)bf_entrant_errors(entrant, evidence) +
         standings->coverage * seen;
}

double bf_deficit(const bf_standings *standings, const bf_entrant *entrant, const bf_entrant *other,
                  bf_evidence evidence) {
  size_t disagreements = 0;
  for (size_t i = 0; i < bf_words(evidence.rows); i++)
    disagreements +=
        __builtin_popcountll((entrant->misses[i] ^ other->misses[i]) & evidence_mask(evidence, i));
  double spread = (1 - standings->coverage) * sqrt((double)BF_MAX(disagreements, 1));
  return (loss(standings, entrant, evidence) - loss(standings, other, evidence)) / spread;
}

static bool is_eligible(const bf_entrant *entrant, bf_evidence evidence) {
  return entrant->state != BF_BEATEN && entrant->scored >= evidence.rows;
}

static bool is_smaller(const bf_entrant *a, const bf_entrant *b) {
  if (a->fit.size.gates != b->fit.size.gates) return a->fit.size.gates < b->fit.size.gates;
  // A model that came out constant may not stay so on all rows, but the first entrant will.
  if (bf_fit_is_constant(&a->fit) && bf_fit_is_constant(&b->fit)) return a < b;
  return a->fit.size.depth < b->fit.size.depth;
}

bf_entrant *bf_most_accurate(const bf_standings *standings, bf_evidence evidence) {
  bf_entrant *best = NULL;
  double least = INFINITY;
  for (bf_entrant *entrant = standings->entrants; entrant < standings->entrants + standings->count;
       entrant++) {
    if (!is_eligible(entrant, evidence)) continue;
    double own = loss(standings, entrant, evidence);
    if (best && (own > least || (own == least && !is_smaller(entrant, best)))) continue;
    best = entrant;
    least = own;
  }
  return best;
}

// A name, a constant and a far smaller circuit get the benefit of real doubt. Any other must also
// be close in plain terms: with few held-out rows, "not clearly worse" would give away real
// accuracy.
static bool is_as_good(const bf_standings *standings, const bf_entrant *entrant,
                       const bf_entrant *best, bf_evidence evidence) {
  double deficit = bf_deficit(standings, entrant, best, evidence);
  if (entrant->fit.named && !best->fit.named) return deficit <= 2;
  if (bf_fit_is_constant(&entrant->fit)) return deficit <= 2;
  if (FAR_SMALLER * entrant->fit.size.gates <= best->fit.size.gates) return deficit <= 1;
  double gap = loss(standings, entrant, evidence) - loss(standings, best, evidence);
  return deficit <= 0.5 && gap <= 0.001 * (double)evidence.rows;
}

bf_entrant *bf_choose(const bf_standings *standings, bf_evidence evidence) {
  bf_entrant *best = bf_most_accurate(standings, evidence), *chosen = best;
  for (size_t i = 0; i < standings->count && !standings->strict; i++) {
    bf_entrant *entrant = &standings->entrants[i];
    if (!is_eligible(entrant, evidence) || !is_as_good(standings, entrant, best, evidence))
      continue;
    if (entrant->fit.named != chosen->fit.named ? entrant->fit.named : is_smaller(entrant, chosen))
      chosen = entrant;
  }
  return chosen;
}

bf_evidence bf_all_evidence(const bf_standings *standings) {
  size_t rows = 0;
  for (size_t i = 0; i < standings->count; i++) rows = BF_MAX(rows, standings->entrants[i].scored);
  return (bf_evidence){rows, BF_UNSET};
}

bool bf_entrant_is_exact(const bf_entrant *entrant) {
  return entrant->seen_error == 0 && bf_entrant_accuracy(entrant) == 1;
}

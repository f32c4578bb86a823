#include "learn/words/hunt.h"

#include "learn/words/climb.h"
#include "learn/words/clues.h"
#include "learn/words/frequency.h"
#include "learn/words/sifter.h"

#include <string.h>

enum {
  FIRST_REACH = 32,
  CLUES_REACH = 2000, // the plainest formulas are found sooner than the statistics
  LEAST_STEPS = 8,
  STEP_WORK = 25,
  SINGLE_OPERATIONS = 32, // steps that hold them all
  SEEDS = 3,
  REMEMBERED = 32,
  FIRST_GROWTH_WORK = 2000000,
  // The search goes on for this fraction of its budget once little or nothing is left to explain.
  NEARLY_SHARE = 8,
  COMPLETE_SHARE = 40,
  MOST_KNOWN = 8,
  LONGEST_PROGRAM_SHARE = 1200, // of the budget, in steps
  WIDEST_WAVE = 34,
  EXACT_WIDTH = 64 // wider products overflow in the sieve
};

static const double GROWTH = 4;
static const double BREAKTHROUGH = 0.6;   // of the best length so far: worth climbing from at once
static const double NEARLY_ALL = 0.07;    // of the labels' own length
static const double LEAST_SEED_GAIN = 25; // bits
static const double PLAIN = 0.2, AGAINST_NAMES = 0.3; // weights of layouts

typedef struct {
  bf_layout_walk walk;
  bf_word_search *search;
  bf_sifter sifter;
  bf_climb *climb;
  double reach, earlier_reach; // steps for a layout of weight 1
  uint64_t budget, climbing_work;

  bf_guess best;
  bf_verdict verdict;
  uint64_t *answers; // of `best`
  bf_probe probe;    // made for `best`
  bf_guess seeds[SEEDS];
  double grown[REMEMBERED]; // the misfits of the guesses that terms were added to
  size_t grown_count;

  const bf_formula *known[MOST_KNOWN];
  size_t known_count;
  bf_clues clues;
  uint32_t *varying; // the naming's order without the fixed inputs
  size_t varying_count;
} hunt;

// Errors that pass for noise may yet be a small missing part, so the search goes on for a while.
static void adopt(hunt *self, const bf_guess *guess) {
  bf_word_search *search = self->search;
  if (guess->bits >= self->best.bits) return;
  self->best = *guess;
  self->verdict = bf_verdict_on_guess(search, guess);
  bool nearly = guess->bits < NEARLY_ALL * bf_unexplained_bits(&search->table);
  uint64_t share = self->verdict.complete ? COMPLETE_SHARE : nearly ? NEARLY_SHARE : 1;
  search->budget = BF_MIN(self->budget, search->work + self->budget / share);
  self->walk.stopped |= !guess->errors;
  if (!guess->errors) return;
  bf_evaluate_answers(search->evaluator, &guess->formula, &search->table.columns, self->answers);
  bf_probe_fill(search, &self->probe, self->answers);
  bf_sifter_set_bar(&self->sifter, self->answers);
}

static bool was_grown(hunt *self, const bf_guess *guess) {
  for (size_t i = 0; i < REMEMBERED; i++)
    if (self->grown[i] == guess->misfit) return true;
  self->grown[self->grown_count++ % REMEMBERED] = guess->misfit;
  return false;
}

// Adding terms is costly, so it gets only a share of the work so far. A poor start then does not
// hold up a formula that the sieve is about to find.
static void grow_from(hunt *self, bf_guess guess) {
  bf_word_search *search = self->search;
  uint64_t budget = search->budget, before = search->work;
  bool affordable = before > FIRST_GROWTH_WORK && 3 * self->climbing_work < before;
  if (!guess.errors || !(affordable || self->verdict.complete) || was_grown(self, &guess)) return;
  if (!self->verdict.complete)
    search->budget = BF_MIN(budget, before + BF_MAX(before / 4, 2 * FIRST_GROWTH_WORK));
  bf_climb_from(self->climb, &guess, true);
  search->budget = budget;
  self->climbing_work += search->work - before;
  adopt(self, &guess);
}

static void climb_from(hunt *self, bf_guess guess) {
  uint64_t before = self->search->work;
  bf_climb_from(self->climb, &guess, false);
  adopt(self, &guess);
  self->climbing_work += self->search->work - before;
  if (!self->verdict.complete || guess.bits <= self->best.bits) grow_from(self, guess);
}

static void consider(hunt *self, bf_formula *formula) {
  bf_word_search *search = self->search;
  bf_guess *last = self->seeds;
  for (size_t i = 1; i < SEEDS; i++)
    if (self->seeds[i].bits > last->bits) last = &self->seeds[i];
  double misfit = bf_estimate_misfit(search, &self->probe, formula);
  if (misfit >= last->bits) return;
  bf_guess guess = {.formula = *formula};
  bf_formula_tidy(&guess.formula);
  bf_score(search, &guess);
  for (size_t i = 0; i < SEEDS; i++)
    if (guess.misfit == self->seeds[i].misfit) last = &self->seeds[i];
  if (guess.bits < BREAKTHROUGH * self->best.bits || !guess.errors) climb_from(self, guess);
  else if (guess.bits < last->bits && guess.misfit != self->best.misfit) *last = guess;
}

// Evaluates the likeliest expressions exactly, on 512 rows.
static void try_closely(hunt *self, size_t steps, uint64_t allowance) {
  const bf_sifter *sifter = &self->sifter;
  uint64_t end = BF_MIN(self->search->work + allowance, self->search->budget);
  steps = BF_MIN(steps, sifter->end);
  for (size_t i = 0; i < steps && self->search->work < end && !self->walk.stopped; i++) {
    if (sifter->steps[i].test != BF_TEST_BITS) continue;
    bf_formula formula;
    bf_sifter_formula(sifter, i, &formula);
    consider(self, &formula);
  }
}

// Of the two widest words, or of the only one.
static size_t product_width(const bf_layout *layout) {
  size_t width = layout->words->width;
  for (size_t w = 0; w < layout->count; w++)
    for (size_t other = 0; other < w; other++)
      width = BF_MAX(width, layout->words[w].width + layout->words[other].width);
  return width;
}

static void consider_hits(hunt *self) {
  bf_formula formula;
  while (!self->walk.stopped && !bf_is_spent(self->search) &&
         bf_sifter_next(&self->sifter, &formula))
    consider(self, &formula);
}

// A wave is looked for once, in the first round that can afford it. Of a wide word, the low bits
// are enough for the low bits of a product.
static void try_constants(hunt *self, bf_word word, double weight) {
  double steps = fmin(2 * self->reach * weight, (double)self->budget / LONGEST_PROGRAM_SHARE);
  bf_sifter_sweep_constants(&self->sifter, (size_t)steps);
  consider_hits(self);
  if (word.width > WIDEST_WAVE) word.width = WIDEST_WAVE - 4;
  double needed = bf_wave_work(&self->search->table, word.width) / (4 * STEP_WORK * weight);
  bf_wave wave;
  if (needed <= self->earlier_reach || needed > self->reach || self->walk.stopped ||
      !bf_find_wave(self->search, &word, &wave))
    return;
  bf_guess guess = bf_formula_of_wave(self->search, &self->probe, &word, wave);
  if (guess.bits < self->best.bits) consider(self, &guess.formula);
}

static void try_layout(bf_layout_walk *walk, double weight) {
  hunt *self = (hunt *)walk;
  const bf_layout *layout = &walk->layout;
  // Writing a step takes ten times as long as running it, which only likely layouts repay.
  double share = LONGEST_PROGRAM_SHARE * (weight > 1 ? 1 : layout->count == 2 ? 2 : 6);
  double steps = fmin(self->reach * weight, (double)self->budget / share);
  bf_sifter_start(&self->sifter, layout,
                  (size_t)(layout->count > 1 ? steps : steps / 2 + LEAST_STEPS));
  consider_hits(self);
  size_t width = product_width(layout);
  uint64_t allowance = (uint64_t)steps * STEP_WORK;
  // The plainest wide layouts get all single operations in an early round, whatever they cost.
  bool early =
      weight > PLAIN && steps >= 2 * SINGLE_OPERATIONS && steps < 2 * GROWTH * SINGLE_OPERATIONS;
  if (width > EXACT_WIDTH && early) try_closely(self, SINGLE_OPERATIONS, self->budget / 8);
  else if ((walk->rough || width > EXACT_WIDTH) && allowance > 1000 + width * width / 2)
    try_closely(self, SIZE_MAX, allowance);
  if (layout->count == 1 && !walk->rough && steps > SINGLE_OPERATIONS)
    try_constants(self, layout->words[0], weight);
  walk->stopped |= bf_is_spent(self->search);
}

static void clear_seeds(hunt *self) {
  for (size_t i = 0; i < SEEDS; i++) {
    self->seeds[i].bits = bf_unexplained_bits(&self->search->table) - LEAST_SEED_GAIN;
    self->seeds[i].misfit = INFINITY;
  }
}

static void climb_from_seeds(hunt *self) {
  for (size_t climbs = 0; climbs < SEEDS && !self->walk.stopped; climbs++) {
    bf_guess *first = self->seeds;
    for (size_t i = 1; i < SEEDS; i++)
      if (self->seeds[i].bits < first->bits) first = &self->seeds[i];
    if (isinf(first->misfit) || 2 * self->climbing_work > self->search->work) break;
    climb_from(self, *first);
    first->bits = INFINITY;
  }
  clear_seeds(self);
}

static void run_round(hunt *self) {
  bf_layout_walk *walk = &self->walk;
  const bf_naming *naming = &self->search->naming;
  bool close = self->verdict.significant && 4 * self->best.errors < self->search->table.count;
  bf_sifter_pick_rows(&self->sifter, self->answers, close);
  walk->least = LEAST_STEPS / self->reach;
  for (size_t i = 0; i < self->known_count && !walk->stopped; i++) {
    walk->layout = self->known[i]->layout;
    bf_walk_signs(walk, 4 / (double)self->known_count);
  }
  bf_walk_named_layouts(walk);
  bf_walk_suggested_layouts(walk, &self->clues);
  climb_from_seeds(self);
  double weight = naming->bus_count > 1 ? AGAINST_NAMES : 1;
  bf_walk_regular_layouts(walk, self->varying, self->varying_count, weight);
  if (self->varying_count < naming->inputs)
    bf_walk_regular_layouts(walk, naming->order, naming->inputs, weight / 4);
  climb_from_seeds(self);
  if (self->verdict.significant) grow_from(self, self->best);
}

static bool same_layout(const bf_layout *a, const bf_layout *b) {
  bool same = a->count == b->count;
  for (size_t w = 0; same && w < a->count; w++)
    same = a->words[w].width == b->words[w].width &&
           !memcmp(a->words[w].inputs, b->words[w].inputs, a->words[w].width * sizeof(uint16_t));
  return same;
}

static bool has_a_constant(const bf_formula *formula) {
  for (size_t i = 0; i < formula->term_count; i++)
    if (formula->terms[i].operation == BF_OP_CONSTANT) return true;
  return false;
}

// A known formula that fits is taken as it is, so that both outputs get the same gates. One that
// does not may lack only the next digit of its constant.
static void try_known(hunt *self, const bf_formula *formula) {
  bool is_new = formula->layout.count && self->known_count < MOST_KNOWN;
  for (size_t i = 0; i < self->known_count; i++)
    is_new &= !same_layout(&self->known[i]->layout, &formula->layout);
  if (is_new) self->known[self->known_count++] = formula;
  bf_guess guess = {.formula = *formula};
  double misfit = bf_estimate_misfit(self->search, &self->probe, &guess.formula);
  if (misfit >= BREAKTHROUGH * self->best.bits && !(is_new && has_a_constant(formula))) return;
  bf_score(self->search, &guess);
  adopt(self, &guess);
  self->walk.stopped |= self->verdict.complete;
  if (!self->verdict.complete) climb_from(self, guess);
}

// In a shuffled file, the next bit of a sum or product shows which two inputs come next.
static void try_next_bit(hunt *self, const bf_formula *known) {
  bf_word_search *search = self->search;
  bf_formula formula = *known;
  bf_word *words = formula.layout.words;
  size_t top = known->bit + 1, inputs = search->table.inputs;
  if (known->layout.count != 2 || BF_MIN(words[0].width, words[1].width) < top ||
      top >= BF_WIDEST_WORD ||
      !(bf_word_breaks(&search->naming, &words[0]) + bf_word_breaks(&search->naming, &words[1])))
    return;
  uint64_t end = search->work + self->budget / NEARLY_SHARE;
  for (size_t pair = 0; pair < inputs * inputs && search->work < end && !self->walk.stopped;
       pair++) {
    size_t first = pair / inputs, second = pair % inputs;
    words[0].width = words[1].width = top;
    bf_mark_owners(search, &formula.layout);
    search->work += inputs;
    if (first == second || search->owners[first] || search->owners[second]) continue;
    words[0].inputs[words[0].width++] = first;
    words[1].inputs[words[1].width++] = second;
    consider(self, &formula);
  }
}

static hunt *start_hunt(bf_word_search *search) {
  const bf_table *table = &search->table;
  hunt *self = BF_NEW(&search->arena, hunt, 1);
  if (!self) return NULL;
  self->search = self->walk.search = search;
  self->walk.visit = try_layout;
  self->budget = search->budget;
  self->sifter = bf_sifter_new(search);
  self->climb = bf_climb_new(search);
  self->probe = bf_probe_new(search);
  self->answers = BF_NEW(&search->arena, uint64_t, table->columns.stride);
  self->varying = BF_NEW(&search->arena, uint32_t, table->inputs);
  if (search->arena.failed) return NULL;
  for (size_t i = 0; i < table->inputs; i++)
    if (!table->fixed[search->naming.order[i]])
      self->varying[self->varying_count++] = search->naming.order[i];
  // Until there is a formula, a coin gives the answers.
  bf_random_words(&search->random, self->answers, table->words);
  self->best.bits = self->best.misfit = bf_unexplained_bits(table);
  bf_probe_fill(search, &self->probe, self->answers);
  clear_seeds(self);
  return self;
}

bf_verdict bf_hunt(bf_word_search *search, const void *const *known, size_t known_count,
                   bf_guess *best) {
  hunt *self = start_hunt(search);
  if (!self) return (bf_verdict){0};
  for (size_t i = known_count; i-- > 0 && !self->walk.stopped && !bf_is_spent(search);)
    try_known(self, known[i]);
  for (size_t i = 0; i < self->known_count && !self->walk.stopped; i++)
    try_next_bit(self, self->known[i]);
  bool has_clues = false;
  for (self->reach = FIRST_REACH; !self->walk.stopped && !bf_is_spent(search);) {
    if (!has_clues && self->reach >= CLUES_REACH) {
      self->clues = bf_find_clues(search, search->budget / 20);
      has_clues = true;
    }
    uint64_t before = search->work - self->climbing_work;
    run_round(self);
    // The last round is sized to end with the budget, and leaves some of it for climbing.
    double affordable = 0.95 * ((double)self->budget - (double)search->work) /
                        (double)(search->work - self->climbing_work - before + 1);
    if (affordable < 1) break;
    self->earlier_reach = self->reach;
    self->reach *= affordable < 2.5 * GROWTH ? affordable : GROWTH;
  }
  *best = self->best;
  return self->verdict;
}

#include "circuit/blocks/carry.h"

// `late` passes through two levels only.
static bf_lit majority(bf_aig *aig, bf_lit a, bf_lit b, bf_lit late) {
  if (late == BF_TRUE) return bf_or(aig, a, b);
  if (a == BF_TRUE || b == BF_TRUE) return bf_or(aig, a == BF_TRUE ? b : a, late);
  bf_lit both = bf_and(aig, a, b);
  return bf_or(aig, both, bf_and(aig, bf_or(aig, a, b), late));
}

bf_adder bf_full_adder(bf_aig *aig, bf_lit a, bf_lit b, bf_lit late, bf_form form) {
  bf_lit half = bf_xor(aig, a, b), sum = bf_xor(aig, half, late);
  if (form == BF_SHALLOW || a == BF_TRUE || b == BF_TRUE || late == BF_TRUE)
    return (bf_adder){sum, majority(aig, a, b, late)};
  return (bf_adder){sum, bf_or(aig, bf_and(aig, a, b), bf_and(aig, half, late))};
}

typedef struct {
  bf_aig *aig;
  const bf_lit *a, *b;
} addends;

// Whether a run of columns makes a carry, and whether it lets one through.
typedef struct {
  bf_lit generates, propagates;
} carry_run;

static carry_run one_column(const addends *self, size_t column) {
  bf_lit a = self->a[column], b = self->b[column], both = bf_and(self->aig, a, b);
  return (carry_run){both, bf_or(self->aig, a, b)};
}

// The lowest column of the longest run below `top` whose carry is ready by the deadline. The upper
// part of a run passes through one more level and the lower part through two, so runs grow like
// the Fibonacci numbers.
static size_t reach(const addends *self, size_t top, int64_t deadline) {
  if (top == 0) return 0;
  bf_lit a = self->a[top - 1], b = self->b[top - 1];
  int64_t ready = BF_MAX(bf_level(self->aig, a), bf_level(self->aig, b)) + 1;
  if (deadline < ready + 2) return deadline < ready ? top : top - 1;
  return reach(self, reach(self, top, deadline - 1), deadline - 2);
}

static carry_run join_run(const addends *self, size_t low, size_t top, int64_t deadline) {
  if (top - low == 1) return one_column(self, low);
  size_t middle = reach(self, top, deadline - 1);
  if (middle <= low) return join_run(self, low, top, deadline - 1);
  carry_run upper = join_run(self, middle, top, deadline - 1);
  carry_run lower = join_run(self, low, middle, deadline - 2);
  bf_lit passed = bf_and(self->aig, upper.propagates, lower.generates);
  bf_lit generates = bf_or(self->aig, upper.generates, passed);
  return (carry_run){generates, bf_and(self->aig, upper.propagates, lower.propagates)};
}

bf_lit bf_carry_out(bf_aig *aig, const bf_lit *a, const bf_lit *b, size_t width, bf_form form) {
  size_t low = 0;
  while (low < width && (a[low] == BF_FALSE || b[low] == BF_FALSE)) low++;
  if (form == BF_SMALL || low == width) {
    bf_lit carry = BF_FALSE;
    for (size_t i = low; i < width; i++) carry = majority(aig, a[i], b[i], carry);
    return carry;
  }
  addends self = {aig, a + low, b + low};
  int64_t deadline = 0;
  for (size_t i = low; i < width; i++) deadline = BF_MAX(deadline, bf_level(aig, a[i]));
  while (reach(&self, width - low, deadline) > 0) deadline++;
  return join_run(&self, 0, width - low, deadline).generates;
}

void bf_add(bf_aig *aig, const bf_lit *a, const bf_lit *b, size_t width, bf_form form,
            bf_lit *sum) {
  bf_lit carry = BF_FALSE;
  for (size_t i = 0; i < width; i++) {
    if (form == BF_SHALLOW) carry = bf_carry_out(aig, a, b, i, form);
    bf_adder column = bf_full_adder(aig, a[i], b[i], carry, BF_SMALL);
    sum[i] = column.sum;
    carry = column.carry;
  }
}

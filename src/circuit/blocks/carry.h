// Carries and the addition of two numbers. Bit 0 of a number is its least significant.
#pragma once

#include "circuit/aig.h"

typedef enum { BF_SMALL, BF_SHALLOW } bf_form;

typedef struct {
  bf_lit sum, carry;
} bf_adder;

// 7 gates, or 8 with a carry that comes one level sooner. `late` passes through two levels only.
bf_adder bf_full_adder(bf_aig *aig, bf_lit a, bf_lit b, bf_lit late, bf_form form);

// The carry out of a + b, which have `width` bits each.
bf_lit bf_carry_out(bf_aig *aig, const bf_lit *a, const bf_lit *b, size_t width, bf_form form);

// a + b modulo 2^width. `sum` is neither `a` nor `b`.
void bf_add(bf_aig *aig, const bf_lit *a, const bf_lit *b, size_t width, bf_form form, bf_lit *sum);

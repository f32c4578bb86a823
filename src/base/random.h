// Seeded random numbers (SplitMix64). A generator starts as {seed}.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} bf_random;

static inline uint64_t bf_mix(uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

// The seed of an independent stream, so that a job's numbers do not depend on who runs it.
static inline uint64_t bf_subseed(uint64_t seed, uint64_t stream) {
  return bf_mix(bf_mix(seed + 0x632be59bd9b4e019) + stream * 0xd1342543de82ef95);
}

static inline uint64_t bf_random_bits(bf_random *random) {
  return bf_mix(random->state += 0x9e3779b97f4a7c15);
}

static inline void bf_random_words(bf_random *random, uint64_t *words, size_t count) {
  bf_random own = *random; // which `words` cannot alias
  for (size_t i = 0; i < count; i++) words[i] = bf_random_bits(&own);
  *random = own;
}

static inline uint64_t bf_random_below(bf_random *random, uint64_t bound) {
  return (uint64_t)((__uint128_t)bf_random_bits(random) * bound >> 64);
}

// In [0, 1).
static inline double bf_random_uniform(bf_random *random) {
  return (double)(bf_random_bits(random) >> 11) * 0x1p-53;
}

static inline double bf_random_normal(bf_random *random) {
  double radius = sqrt(-2 * log(1 - bf_random_uniform(random)));
  return radius * cos(2 * M_PI * bf_random_uniform(random));
}

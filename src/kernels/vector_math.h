// Floating-point functions on vectors. Only *_kernel.c files include it.
#pragma once

#include "kernels/vector.h"

BF_INLINE bf_vf32 bf_splat(float value) {
  return value - (bf_vf32){0};
}

BF_INLINE bf_vf32 bf_load(const float *from) {
  return *(const bf_vf32 *)from;
}

BF_INLINE void bf_store(float *to, bf_vf32 value) {
  *(bf_vf32 *)to = value;
}

BF_INLINE bf_vf32 bf_to_float(bf_vi32 value) {
  return __builtin_convertvector(value, bf_vf32);
}

// The mask is the result of a comparison.
BF_INLINE bf_vf32 bf_blend(bf_vi32 mask, bf_vf32 when_true, bf_vf32 when_false) {
  return (bf_vf32)((mask & (bf_vi32)when_true) | (~mask & (bf_vi32)when_false));
}

BF_INLINE bf_vf32 bf_abs(bf_vf32 value) {
  return (bf_vf32)((bf_vi32)value & INT32_MAX);
}

// a * b + c.
BF_INLINE bf_vf32 bf_fma(bf_vf32 a, bf_vf32 b, bf_vf32 c) {
#if defined(BF_HAS_AVX512)
  return _mm512_fmadd_ps(a, b, c);
#elif defined(BF_HAS_AVX2)
  return _mm256_fmadd_ps(a, b, c);
#elif defined(BF_HAS_NEON)
  return vfmaq_f32(c, a, b);
#else
  return a * b + c;
#endif
}

BF_INLINE bf_vf32 bf_max(bf_vf32 a, bf_vf32 b) {
#if defined(BF_HAS_AVX512)
  return _mm512_max_ps(a, b);
#elif defined(BF_HAS_AVX2)
  return _mm256_max_ps(a, b);
#else
  return bf_blend(a > b, a, b);
#endif
}

BF_INLINE bf_vf32 bf_min(bf_vf32 a, bf_vf32 b) {
#if defined(BF_HAS_AVX512)
  return _mm512_min_ps(a, b);
#elif defined(BF_HAS_AVX2)
  return _mm256_min_ps(a, b);
#else
  return bf_blend(a < b, a, b);
#endif
}

BF_INLINE bf_vf32 bf_sqrt(bf_vf32 value) {
  for (int lane = 0; lane < BF_LANES32; lane++) value[lane] = __builtin_sqrtf(value[lane]);
  return value;
}

// 1 / sqrt(value), to 11 bits or better.
BF_INLINE bf_vf32 bf_rough_rsqrt(bf_vf32 value) {
#if defined(BF_HAS_AVX512)
  return _mm512_rsqrt14_ps(value);
#elif defined(BF_HAS_AVX2)
  return _mm256_rsqrt_ps(value);
#else
  return 1 / bf_sqrt(value);
#endif
}

// Adding this to a float of magnitude under 2^22 leaves the nearest integer in its low bits.
#define BF_ROUNDER 0x1.8p23f

// Relative error under 1e-5. Arguments are clamped to [-60, 60], which keeps clear of denormals.
BF_INLINE bf_vf32 bf_exp(bf_vf32 value) {
  bf_vf32 power = bf_min(bf_max(value, bf_splat(-60)), bf_splat(60)) * 1.44269504f;
  bf_vf32 rounded = power + BF_ROUNDER;
  bf_vf32 rest = (power - (rounded - BF_ROUNDER)) * 0.69314718f;
  bf_vf32 series = bf_fma(rest, bf_splat(1.f / 120), bf_splat(1.f / 24));
  series = bf_fma(rest, series, bf_splat(1.f / 6));
  series = bf_fma(rest, series, bf_splat(0.5f));
  series = bf_fma(rest, series, bf_splat(1));
  series = bf_fma(rest, series, bf_splat(1));
  return (bf_vf32)((bf_vu32)series + ((bf_vu32)rounded << 23));
}

// Of a positive, normal number; absolute error under 1e-5.
BF_INLINE bf_vf32 bf_log(bf_vf32 value) {
  const int32_t root_of_half = 0x3f3504f3;
  bf_vi32 exponent = ((bf_vi32)value - root_of_half) >> 23;
  bf_vf32 mantissa = (bf_vf32)((bf_vu32)value - ((bf_vu32)exponent << 23));
  bf_vf32 ratio = (mantissa - 1) / (mantissa + 1), square = ratio * ratio;
  bf_vf32 series = bf_fma(square, bf_splat(2.f / 5), bf_splat(2.f / 3));
  series = bf_fma(square, series, bf_splat(2));
  return bf_fma(ratio, series, bf_to_float(exponent) * 0.69314718f);
}

BF_INLINE float bf_sum_of_lanes(bf_vf32 value) {
  float sum = 0;
  for (int lane = 0; lane < BF_LANES32; lane++) sum += value[lane];
  return sum;
}

BF_INLINE float bf_max_of_lanes(bf_vf32 value) {
  float most = value[0];
  for (int lane = 1; lane < BF_LANES32; lane++) most = value[lane] > most ? value[lane] : most;
  return most;
}

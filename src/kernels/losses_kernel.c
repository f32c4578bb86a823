#include "kernels/losses.h"

#include "kernels/vector_math.h"

BF_INLINE bf_vf32 times_sign_of(bf_vf32 value, bf_vf32 other) {
  return (bf_vf32)((bf_vi32)value ^ ((bf_vi32)other & INT32_MIN));
}

// Likelihoods are multiplied in runs of this many, so that one logarithm serves them all.
enum { RUN = 4 };

static float logistic(float *sums, const float *signs) {
  bf_vf32 loss = {0};
  for (size_t row = 0; row < BF_BLOCK_ROWS;) {
    bf_vf32 product = bf_splat(1);
    for (int i = 0; i < RUN; i++, row += BF_LANES32) {
      bf_vf32 sign = bf_load(signs + row), margin = sign * bf_load(sums + row);
      bf_vf32 odds = bf_exp(-bf_abs(margin));
      bf_store(sums + row, -sign * bf_blend(margin > 0, odds, bf_splat(1)) / (1 + odds));
      loss -= bf_min(margin, bf_splat(0));
      product *= 0.5f + 0.5f * odds;
    }
    loss += bf_log(product);
  }
  return bf_sum_of_lanes(loss);
}

static float squared_hinge(float *sums, const float *signs) {
  bf_vf32 loss = {0};
  for (size_t row = 0; row < BF_BLOCK_ROWS; row += BF_LANES32) {
    bf_vf32 sign = bf_load(signs + row);
    bf_vf32 shortfall = bf_max(1 - sign * bf_load(sums + row), bf_splat(0));
    bf_store(sums + row, -2 * sign * shortfall);
    loss += shortfall * shortfall - 1;
  }
  return bf_sum_of_lanes(loss);
}

// Each unit has left its own slope times the values of the units before it. This multiplies in
// `outer` and the values of those after it.
BF_INLINE void finish_product_slopes(size_t units, const bf_vf32 *values, bf_vf32 outer,
                                     float *slopes) {
  for (size_t unit = units; unit-- > 0;) {
    float *slope = slopes + unit * BF_BLOCK_ROWS;
    bf_store(slope, outer * bf_load(slope));
    outer *= values[unit];
  }
}

static float noisy_xor(size_t units, float *sums, const float *signs, float gain,
                       float *gain_slope) {
  bf_vf32 loss = {0}, slope = {0}, values[BF_MOST_CHAINS];
  for (size_t row = 0; row < BF_BLOCK_ROWS;) {
    bf_vf32 likelihoods = bf_splat(1);
    for (int i = 0; i < RUN; i++, row += BF_LANES32) {
      bf_vf32 product = bf_load(signs + row);
      for (size_t unit = 0; unit < units; unit++) {
        float *at = sums + unit * BF_BLOCK_ROWS + row;
        bf_vf32 sum = bf_load(at), odds = bf_exp(-bf_min(bf_abs(sum), bf_splat(25)));
        bf_vf32 likelier = 1 / (1 + odds);
        bf_store(at, product * (2 * odds * likelier * likelier));
        values[unit] = times_sign_of((1 - odds) * likelier, sum);
        product *= values[unit];
      }
      bf_vf32 likelihood = bf_max(1 + gain * product, bf_splat(1e-7f)), outer = -1 / likelihood;
      likelihoods *= likelihood;
      slope += outer * product;
      finish_product_slopes(units, values, gain * outer, sums + row);
    }
    loss -= bf_log(likelihoods);
  }
  *gain_slope += bf_sum_of_lanes(slope);
  return bf_sum_of_lanes(loss);
}

static size_t soft_xor(size_t units, float *sums, const float *signs) {
  bf_vf32 values[BF_MOST_CHAINS];
  bf_vi32 right = {0};
  for (size_t row = 0; row < BF_BLOCK_ROWS; row += BF_LANES32) {
    bf_vf32 product = 0.95f * bf_load(signs + row);
    for (size_t unit = 0; unit < units; unit++) {
      float *at = sums + unit * BF_BLOCK_ROWS + row;
      bf_vf32 sum = bf_load(at), root = bf_rough_rsqrt(bf_fma(sum, sum, bf_splat(1)));
      bf_store(at, product * (root * root * root));
      values[unit] = sum * root;
      product *= values[unit];
    }
    right -= product > 0;
    finish_product_slopes(units, values, -1 / (1 + product), sums + row);
  }
  return (size_t)bf_sum_of_lanes(bf_to_float(right));
}

static float tails(float *sums, const float *signs, float edge, bool odd) {
  bf_vf32 scores[2] = {0};
  for (size_t row = 0; row < BF_BLOCK_ROWS;)
    for (int i = 0; i < 2; i++, row += BF_LANES32) {
      bf_vf32 sum = bf_load(sums + row);
      bf_vf32 slope = bf_max(bf_abs(sum) - edge, bf_splat(0)) * bf_load(signs + row);
      if (!odd) slope = times_sign_of(slope, sum);
      bf_store(sums + row, slope);
      scores[i] = bf_fma(slope, sum, scores[i]);
    }
  return bf_sum_of_lanes(scores[0] + scores[1]);
}

static float centre(float *sums, const float *targets, float width) {
  bf_vf32 score = {0};
  for (size_t row = 0; row < BF_BLOCK_ROWS; row += BF_LANES32) {
    bf_vf32 sum = bf_load(sums + row) * (1 / width);
    bf_vf32 root = bf_rough_rsqrt(bf_fma(sum, sum, bf_splat(1))), bump = root * root;
    bf_vf32 reward = bump * bf_load(targets + row);
    bf_store(sums + row, -reward * bump * sum);
    score += reward;
  }
  return bf_sum_of_lanes(score);
}

static void responses(size_t units, const float *sums, uint64_t *bits) {
  bf_vu32 lane_bit;
  for (int lane = 0; lane < BF_LANES32; lane++) lane_bit[lane] = 1u << lane;
  for (size_t first = 0; first < BF_BLOCK_ROWS; first += 32) {
    bf_vu32 odd = {0};
    for (size_t unit = 0; unit < units; unit++)
      for (size_t row = 0; row < 32; row += BF_LANES32)
        odd ^= (bf_vu32)(bf_load(sums + unit * BF_BLOCK_ROWS + first + row) < 0) & lane_bit << row;
    uint32_t word = 0;
    for (int lane = 0; lane < BF_LANES32; lane++) word |= odd[lane];
    bits[first / 64] |= (uint64_t)word << first % 64;
  }
}

const bf_loss_kernels BF_FOR_ISA(bf_loss_kernels) = {logistic, squared_hinge, noisy_xor, soft_xor,
                                                     tails,    centre,        responses};

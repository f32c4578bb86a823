#include "support/testing.h"

#include "learn/networks/network_gates.h"
#include "learn/networks/sections.h"
#include "puf/puf.h"

#include <string.h>

enum { ROWS = 500, INPUTS = 21 };

static bool wavy(const uint64_t *row) {
  return (__builtin_popcountll(*row & 0x1f) > 2) ^ (__builtin_popcountll(*row & 0x7f00) > 3);
}

// Widths that fill no tile.
static const bf_network_shape odd_shape = {3, {INPUTS, 5, 7, 1}};

static double plain_output(const bf_network_shape *shape, const float *weights,
                           const uint64_t *row) {
  double values[INPUTS] = {0}, sum = 0;
  for (size_t i = 0; i < INPUTS; i++) values[i] = bf_bit(row, i) ? -1 : 1;
  for (size_t layer = 0; layer < shape->layers; layer++) {
    double next[INPUTS] = {0};
    for (size_t unit = 0; unit < shape->width[layer + 1]; unit++) {
      sum = 0;
      for (size_t i = 0; i < shape->width[layer]; i++) sum += *weights++ * values[i];
      sum += *weights++;
      next[unit] = sum / sqrt(1 + sum * sum);
    }
    memcpy(values, next, sizeof next);
  }
  return sum;
}

static double plain_network_loss(const float *weights, const bf_dataset *data) {
  double loss = 0;
  for (size_t row = 0; row < ROWS; row++) {
    double sum = plain_output(&odd_shape, weights, bf_bits_row(&data->rows, row));
    loss += log1p(exp(bf_bit(data->labels, row) ? sum : -sum));
  }
  return loss;
}

typedef double loss_function(const float *weights, const bf_dataset *data);

static void check_gradient(loss_function *loss, const bf_dataset *data, float *weights,
                           const bf_adam *adam) {
  double misses = 0, squares = 0, before = loss(weights, data);
  for (size_t i = 0; i < adam->count; i++) {
    float kept = weights[i];
    weights[i] += 1e-4f;
    double slope = (loss(weights, data) - before) / (weights[i] - kept);
    weights[i] = kept;
    misses += pow(adam->gradient[i] - slope, 2);
    squares += slope * slope;
  }
  assert_true(sqrt(misses / squares) < 0.02);
}

TEST(a_networks_gradient_is_the_slope_of_its_loss) {
  for (int i = 0; force_instruction_set(i); i++) {
    bf_arena arena = {0};
    bf_dataset data = labelled_rows(&arena, ROWS, INPUTS, 1, wavy);
    bf_features features = bf_features_of(&arena, &data.rows);
    bf_network network = bf_network_new(&arena, &odd_shape, &(bf_random){2});
    assert_float_equal(bf_network_loss(&network, &features, data.labels),
                       plain_network_loss(network.weights, &data) / ROWS, 1e-3);
    bf_network_add_gradient(&network, &features, data.labels, 0);
    check_gradient(plain_network_loss, &data, network.weights, &network.adam);
    bf_arena_free(&arena);
  }
}

TEST(gates_answer_as_the_network_does) {
  bf_arena arena = {0};
  bf_dataset data = labelled_rows(&arena, 4000, INPUTS, 1, wavy);
  bf_network network = bf_network_new(&arena, &odd_shape, &(bf_random){3});
  for (size_t i = 0; i < network.adam.count; i++) network.weights[i] *= 3;
  for (size_t row = 0; row < data.rows.rows; row++)
    bf_set_bit(data.labels, row,
               plain_output(&odd_shape, network.weights, bf_bits_row(&data.rows, row)) < 0);
  assert_in_range(bf_dataset_positives(&data), 600, 3400);
  bf_lit inputs[INPUTS];
  for (size_t i = 0; i < INPUTS; i++) inputs[i] = bf_input(i);
  for (bf_form form = BF_SMALL; form <= BF_SHALLOW; form++) {
    bf_aig aig = bf_aig_new(INPUTS);
    bf_lit root =
        bf_network_gates(&aig, inputs, &odd_shape, network.weights, (bf_precision){64, form});
    assert_true(circuit_accuracy(&aig, root, &data) > 0.985);
    bf_aig_free(&aig);
  }
  bf_arena_free(&arena);
}

TEST(mlp_learns_within_each_limit) {
  bf_arena arena = {0};
  bf_dataset train = labelled_rows(&arena, 3000, INPUTS, 1, wavy);
  bf_dataset test = labelled_rows(&arena, 2000, INPUTS, 2, wavy);
  const char *spec = "mlp:hidden=8,epochs=150";
  fit_outcome whole = fit_and_test(spec, &train, &test, NO_LIMITS);
  assert_true(whole.accuracy > 0.99);
  assert_non_null(strstr(whole.summary, "on the inputs"));
  bf_size limits = {whole.size.gates / 2, whole.size.depth - 10};
  assert_true(fit_and_test(spec, &train, &test, limits).accuracy > 0.95);
  bf_arena_free(&arena);
}

// Two arbiters at one place, an arbiter at its own driven stage, and a driven stage at the end.
#define LOOPS "4-12+4-9+13-13+15-24"

static bf_sectioning tangled_layout(void) {
  bf_loops loops;
  assert_non_null(bf_loops_parse(LOOPS, INPUTS, &loops, NULL));
  return bf_sectioning_of(&loops, INPUTS);
}

// With every gain at 0.3.
static double plain_chain_loss(const float *weights, const bf_dataset *data) {
  bf_sectioning layout = tangled_layout();
  double loss = 0;
  for (size_t row = 0; row < ROWS; row++) {
    double delay = 0, answers[5] = {0};
    for (size_t i = 0; i < layout.count; i++) {
      bf_section section = layout.section[i];
      for (size_t k = 0; k < BF_MAX(section.inputs, 1); k++) {
        bool crossed = section.inputs && bf_bit(bf_bits_row(&data->rows, row), section.first + k);
        delay = (delay + weights[section.weights + k]) * (crossed ? -1 : 1);
      }
      delay += weights[section.bias];
      double *answer = &answers[layout.junction[i].arbiter];
      if (layout.junction[i].drives) delay *= *answer;
      else *answer = 0.3 * delay / sqrt(1 + 0.09 * delay * delay);
    }
    loss -= log1p((bf_bit(data->labels, row) ? -0.98 : 0.98) * answers[4]);
  }
  return loss;
}

TEST(a_looped_chains_gradient_is_the_slope_of_its_loss) {
  bf_sectioning layout = tangled_layout();
  for (int set = 0; force_instruction_set(set); set++) {
    bf_arena arena = {0};
    bf_dataset data = labelled_rows(&arena, ROWS, INPUTS, 1, wavy);
    bf_cut_rows rows = bf_cut_rows_new(&arena, &layout, &data, ROWS, false);
    bf_looped_chain chain = bf_looped_chain_new(&arena, &rows);
    bf_random random = {4};
    for (size_t i = 0; i < layout.weights; i++) chain.weights[i] = bf_random_normal(&random);
    bf_looped_chain_prepare(&chain, 1, 1);
    for (size_t i = 0; i < layout.count; i++) chain.junctions[i].gain = 0.3f;
    bf_looped_chain_add_gradient(&chain, 0);
    check_gradient(plain_chain_loss, &data, chain.weights, &chain.adam);
    bf_arena_free(&arena);
  }
}

static bf_dataset pairs_of(bf_arena *arena, const char *spec, size_t rows, uint64_t seed) {
  bf_design design;
  bf_puf puf;
  assert_true(bf_design_parse(spec, &design, arena, NULL) &&
              bf_puf_new(&design, &puf, arena, NULL));
  bf_dataset data = {.rows = random_rows(arena, rows, design.stages, seed),
                     .labels = BF_NEW(arena, uint64_t, bf_padded_words(rows))};
  bf_puf_respond(&puf, &data.rows, 0, data.labels, arena);
  return data;
}

TEST(feed_forward_finds_the_stage_order_and_the_weights) {
  bf_arena arena = {0};
  const char *design = "feed-forward:stages=21,reversed,loops=" LOOPS;
  bf_dataset train = pairs_of(&arena, design, 5000, 1), test = pairs_of(&arena, design, 2000, 2);
  fit_outcome outcome = fit_and_test("feed-forward:loops=" LOOPS, &train, &test, NO_LIMITS);
  assert_true(outcome.accuracy > 0.97);
  assert_non_null(strstr(outcome.summary, "reversed"));
  bf_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_networks_gradient_is_the_slope_of_its_loss),
      cmocka_unit_test(gates_answer_as_the_network_does),
      cmocka_unit_test(mlp_learns_within_each_limit),
      cmocka_unit_test(a_looped_chains_gradient_is_the_slope_of_its_loss),
      cmocka_unit_test(feed_forward_finds_the_stage_order_and_the_weights),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

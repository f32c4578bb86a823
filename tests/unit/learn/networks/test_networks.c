#include "support/testing.h"

#include "puf/puf.h"
#include "support/networks.h"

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
      cmocka_unit_test(gates_answer_as_the_network_does),
      cmocka_unit_test(mlp_learns_within_each_limit),
      cmocka_unit_test(feed_forward_finds_the_stage_order_and_the_weights),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/testing.h"

#include "kernels/bytes.h"

enum { LONGEST = 200 };

TEST(bytes_are_packed_and_any_stray_one_is_seen) {
  bf_arena arena = {0};
  for (int isa = 0; force_instruction_set(isa); isa++)
    for (size_t count = 1; count <= LONGEST; count++) {
      const bf_byte_kernels *kernels = bf_byte_kernels_get();
      const uint64_t *bits = random_rows(&arena, 1, count, count).words;
      uint64_t *packed = BF_NEW(&arena, uint64_t, bf_words(count) + 1);
      uint8_t bytes[LONGEST], zero = count % 2 ? '0' : 0;
      packed[bf_words(count)] = 7;
      bf_unpack_bytes(bits, count, zero, bytes);
      assert_true(kernels->pack(bytes, count, zero, packed));
      assert_memory_equal(packed, bits, bf_words(count) * sizeof *bits);
      assert_int_equal(packed[bf_words(count)], 7);
      for (size_t at = 0; at < count; at++) {
        bytes[at] ^= 2 << at % 7;
        assert_false(kernels->pack(bytes, count, zero, packed));
        bytes[at] ^= 2 << at % 7;
      }
    }
  bf_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(bytes_are_packed_and_any_stray_one_is_seen)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

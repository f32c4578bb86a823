#include "kernels/bytes.h"

#include "kernels/vector_bytes.h"

BF_INLINE uint64_t lowest_bits(bf_vu8 bytes) {
#if defined(BF_HAS_AVX512)
  return _mm512_test_epi8_mask((__m512i)bytes, _mm512_set1_epi8(1));
#elif defined(BF_HAS_AVX2)
  return (uint32_t)_mm256_movemask_epi8((__m256i)((bf_vu16)bytes << 7));
#else
  uint64_t bits = 0;
  for (int lane = 0; lane < BF_LANES64; lane++)
    bits |= bf_gather_bytes(((bf_vu64)bytes)[lane]) << 8 * lane;
  return bits;
#endif
}

static bool pack(const void *bytes, size_t count, uint8_t zero, uint64_t *words) {
  const uint8_t *next = bytes;
  bf_vu8 seen_in_vectors = {0};
  for (; count >= 64; count -= 64) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += BF_LANES8, next += BF_LANES8) {
      bf_vu8 part = *(const bf_vu8 *)next;
      seen_in_vectors |= part ^ zero;
      bits |= lowest_bits(part) << i;
    }
    *words++ = bits;
  }
  uint64_t seen = 0, bits = 0;
  for (int lane = 0; lane < BF_LANES64; lane++) seen |= ((bf_vu64)seen_in_vectors)[lane];
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    uint64_t word = bf_load_word(next + i);
    seen |= word ^ BF_EACH_BYTE(zero);
    bits |= bf_gather_bytes(word) << i;
  }
  for (; i < count; i++) {
    seen |= next[i] ^ zero;
    bits |= (uint64_t)(next[i] & 1) << i;
  }
  if (count) *words = bits;
  return !(seen & ~BF_EACH_BYTE(1));
}

const bf_byte_kernels BF_FOR_ISA(bf_byte_kernels) = {pack};

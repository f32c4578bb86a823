// Between packed bits and one byte for each bit.
#pragma once

#include "kernels/dispatch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BF_EACH_BYTE(byte) (0x0101010101010101ull * (byte))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes are packed from the low end");

static inline uint64_t bf_load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// The lowest bit of each byte.
static inline uint64_t bf_gather_bytes(uint64_t word) {
  return (word & BF_EACH_BYTE(1)) * 0x0102040810204080 >> 56;
}

static inline void bf_unpack_bytes(const uint64_t *words, size_t count, uint8_t zero, void *bytes) {
  uint8_t *next = bytes;
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    uint64_t spread = BF_EACH_BYTE(words[i / 64] >> i % 64 & 0xff) & 0x8040201008040201;
    uint64_t word = ((spread + BF_EACH_BYTE(0x7f)) >> 7 & BF_EACH_BYTE(1)) | BF_EACH_BYTE(zero);
    memcpy(next + i, &word, sizeof word);
  }
  for (; i < count; i++) next[i] = zero + (words[i / 64] >> i % 64 & 1);
}

typedef struct {
  // Fills (count + 63) / 64 words. `zero` is the even byte that stands for 0: '0' or 0. False if a
  // byte is neither that nor the next.
  bool (*pack)(const void *bytes, size_t count, uint8_t zero, uint64_t *words);
} bf_byte_kernels;

BF_DECLARE_KERNELS(bf_byte_kernels)

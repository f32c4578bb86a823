// What port names such as a[3], a3 and a_3 say about words, and how inputs are written.
#pragma once

#include "base/text.h"

typedef struct {
  const char *stem; // not terminated
  int stem_length;
  size_t first, count; // in `order`
} bf_bus;

typedef struct {
  const char *const *names; // as in bf_ports
  size_t inputs;
  // The inputs bus by bus, by rising index. If the names show no buses, the file's order.
  uint32_t *order, *position;
  uint32_t *bus_of, *index_of;
  bf_bus *buses; // at least one; a lone name is a bus of its own
  size_t bus_count;
} bf_naming;

// A lack of memory marks the arena.
bf_naming bf_naming_new(bf_arena *arena, const char *const *names, size_t inputs);

// Writes inputs as Verilog joins them, the last of the list first: x[7:0], or {x[9], x[3:0]}.
void bf_write_inputs(bf_text *text, const bf_naming *naming, const uint32_t *inputs, size_t count);

// The input `step` places on in the same bus, or -1.
int64_t bf_neighbour(const bf_naming *naming, size_t input, int64_t step);
// How many places lie from one input to another.
int64_t bf_spacing(const bf_naming *naming, size_t from, size_t to);

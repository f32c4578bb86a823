// How a table is laid out, as its first lines show. Every later row is held to it.
#pragma once

#include "samples/columns/plan.h"
#include "samples/table/cell.h"

typedef struct {
  bf_cell text;
  uint64_t number;
  bool comment; // if so, the text starts after the mark
} bf_line;

// What a column holds in some lines.
typedef struct {
  bf_cell_kind kind;
  uint32_t counts[BF_CELL_KINDS], values; // `values` leaves out the empty cells
  size_t usual, votes;                    // the most common length, in digits or items
  size_t longest;
  bf_cell first, odd; // `odd` is the first value that is neither bits nor hex
  double previous;
  uint32_t prefixed, with_digits, ending_in_bit;
  uint8_t decimal_bits;         // of the largest number
  bool marks_missing;           // some cell says so, as NaN does, and is not just blank
  bool varies, padded;          // `padded`: some value starts with a 0 that it does not need
  bool unsteady, stalls, falls; // the numbers fail to count up by 1, to rise, to hold their level

  // Set for the rows to come:
  size_t digits;  // that each value has, or 0 if they may have fewer than the width allows
  size_t run;     // how many single bits of one role stand side by side from here on
  bool unchanged; // it was skipped for being constant, and so must stay so
} bf_profile;

typedef struct {
  bf_arena arena;
  bf_stream *input;
  const bf_request *request;
  bf_line *lines;
  size_t line_count;
  size_t first_row; // among `lines`
  char separator;
  bf_cell header; // empty if there is none
  bf_column_plan plan;
  bf_profile *profiles; // one for each column
  size_t needed_cells;
  bf_text reading;
} bf_table_layout;

// Fills in all but `arena`, `input` and `request`.
bool bf_find_layout(bf_table_layout *layout);

// Its steps. This one profiles the lines from `first` on.
void bf_profile_columns(bf_table_layout *layout, size_t first);
bool bf_find_header(bf_table_layout *layout);
bool bf_plan_columns(bf_table_layout *layout);

static inline bf_cell_kind bf_kind_of_radix(bf_radix radix) {
  return radix == BF_RADIX_HEX       ? BF_CELL_HEX
         : radix == BF_RADIX_DECIMAL ? BF_CELL_DECIMAL
                                     : BF_CELL_BINARY;
}

size_t bf_count_cells(bf_cell line, char separator);

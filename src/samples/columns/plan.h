// Which columns of a table or an array are inputs, and which are outputs.
#pragma once

#include "base/text.h"
#include "samples/request.h"

// Before a name in a header, this makes the column an output. It is no part of the name.
#define BF_OUTPUT_MARK "out:"

typedef enum { BF_UNDECIDED, BF_SKIPPED, BF_INPUT, BF_OUTPUT } bf_role;

typedef struct {
  const char *name; // or NULL
  size_t width;     // in bits
  size_t offset;    // of its first bit in a row of the inputs and then the outputs
  bf_role role;
  bool marked; // by BF_OUTPUT_MARK
  bool aside;  // an index or the like: skipped unless a flag chooses it
  bool prose;  // skipped too, but only if the outputs are known to be elsewhere
  bool list;   // several bits with separators of their own
} bf_column;

typedef struct {
  bf_column *columns;
  size_t count;
  size_t inputs, outputs; // in bits
  bool named;             // names or flags say where the outputs are
  bool guessed;           // nothing in the file says where the outputs are
} bf_column_plan;

// Applies --inputs and --outputs and skips the asides. The widths are not needed yet.
bool bf_choose_columns(bf_column_plan *plan, const bf_request *request, bf_stream *input);
// Gives every other column its role, and all of them their offsets.
bool bf_complete_plan(bf_column_plan *plan, const bf_request *request, bf_stream *input);

// Whether a name says, by itself, that its column is an output.
bool bf_names_an_output(const char *name);
// Marks the outputs by what their names suggest. False, with the error set, if that is ambiguous.
bool bf_outputs_by_name(bf_column_plan *plan, bf_stream *input);
bool bf_outputs_by_numbering(bf_column_plan *plan);

// "column 3" or "column 3 (name)", for messages. It lasts until the end of the full expression.
typedef struct {
  char chars[96];
} bf_column_label;
bf_column_label bf_label_column(const bf_column_plan *plan, size_t column);
#define BF_COLUMN(plan, column) (bf_label_column(plan, column).chars)

void bf_describe_plan(const bf_column_plan *plan, bf_text *text);
// A failure marks the samples' arena.
void bf_name_ports(const bf_column_plan *plan, boolfit_samples *samples);

#include "kernels/bytes.h"
#include "samples/numpy/numpy.h"

#include <math.h>

enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10 };

static void write_header(bf_sink *sink, const char *type, size_t rows, size_t columns,
                         bool repeats) {
  bf_text *text = &sink->text;
  size_t end = text->length + HEADER_BYTES;
  bf_text_add(text, BF_NUMPY_MAGIC "%c%c%c%c", 1, 0, HEADER_BYTES - PREAMBLE_BYTES, 0);
  bf_text_add(text, "{'descr': '%s', 'fortran_order': False, 'shape': (%zu, %zu%s), }", type, rows,
              columns, repeats ? ", 1" : "");
  bf_text_add(text, "%*s\n", (int)(end - 1 - text->length), "");
}

// The ports from `first` to `end` of every row, as int8 or, so as to hold NaN, as float64.
static void write_values(const boolfit_samples *samples, size_t first, size_t end, bool signs,
                         bool real, bf_sink *sink) {
  size_t inputs = samples->ports.inputs, size = real ? sizeof(double) : 1;
  const double reals[] = {signs ? 1 : 0, signs ? -1 : 1, NAN};
  for (size_t row = 0; row < samples->inputs.rows; row++) {
    char *next = bf_sink_claim(sink, (end - first) * size);
    if (!next) return;
    const uint64_t *bits = bf_bits_row(&samples->inputs, row);
    for (size_t port = first; port < end; port++, next += size) {
      uint8_t value =
          port < inputs ? bf_bit(bits, port) : bf_samples_label(samples, row, port - inputs);
      if (real) memcpy(next, &reals[value], size);
      else *next = (char)(signs ? 1 - 2 * value : value);
    }
  }
}

void bf_write_npy(const boolfit_samples *samples, bf_sink *sink) {
  size_t ports = samples->ports.inputs + samples->ports.outputs;
  bool real = samples->known.words;
  write_header(sink, real ? "<f8" : "|i1", samples->inputs.rows, ports, false);
  write_values(samples, 0, ports, false, real, sink);
}

void bf_write_npz(const boolfit_samples *samples, bf_sink *sink) {
  size_t rows = samples->inputs.rows, inputs = samples->ports.inputs,
         outputs = samples->ports.outputs;
  bf_sink_member(sink, "challenges.npy", HEADER_BYTES + rows * inputs);
  write_header(sink, "|i1", rows, inputs, false);
  write_values(samples, 0, inputs, true, false, sink);
  if (!outputs) return;
  bf_sink_member(sink, "information.npy", HEADER_BYTES + rows * outputs * sizeof(double));
  write_header(sink, "<f8", rows, outputs, true);
  write_values(samples, inputs, inputs + outputs, true, true, sink);
}

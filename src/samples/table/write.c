#include "samples/columns/plan.h"
#include "samples/table/table.h"

#include <string.h>

// Whether the reader would find the outputs from the names alone.
static bool names_suffice(const bf_ports *ports, bf_sink *sink) {
  bf_read_options options;
  bf_options_reset(bf_read_option_table, &options);
  bf_stream nowhere = {0};
  bf_column_plan plan = {.count = ports->inputs + ports->outputs};
  plan.columns = BF_NEW(&nowhere.arena, bf_column, plan.count);
  for (size_t i = 0; plan.columns && i < plan.count; i++) {
    const char *name = bf_port_name(ports, i);
    plan.columns[i] = (bf_column){.name = name                ? name
                                          : i < ports->inputs ? "x0"
                                                              : "y0",
                                  .width = 1};
  }
  bool suffice =
      plan.columns && bf_complete_plan(&plan, &(bf_request){.options = &options}, &nowhere);
  for (size_t i = 0; suffice && i < plan.count; i++)
    suffice = (plan.columns[i].role == BF_INPUT) == (i < ports->inputs);
  sink->failed |= !bf_arena_finish(&nowhere.arena, NULL);
  return suffice;
}

// Quotes a name unless it is plain enough for any reader.
static void write_name(bf_sink *sink, const bf_ports *ports, size_t port, const char *mark) {
  const char *name = bf_port_name(ports, port);
  if (!name || !(strpbrk(name, "\",;|\t\r\n") || strspn(name, "#%/([`{. "))) {
    bf_text_add(&sink->text, "%s", mark);
    bf_sink_name(sink, ports, port);
    return;
  }
  bf_text_add(&sink->text, "\"%s", mark);
  for (; *name; name++)
    bf_text_add(&sink->text, *name == '"' ? "\"%c" : "%c",
                *name == '\n' || *name == '\r' ? ' ' : *name);
  bf_text_add(&sink->text, "\"");
}

// An output that is not known is an empty cell.
static void write_table(const boolfit_samples *samples, char separator, bf_sink *sink) {
  size_t inputs = samples->ports.inputs, ports = inputs + samples->ports.outputs;
  const char *mark = names_suffice(&samples->ports, sink) ? "" : BF_OUTPUT_MARK;
  for (size_t port = 0; port < ports; port++) {
    write_name(sink, &samples->ports, port, port < inputs ? "" : mark);
    bf_text_add(&sink->text, "%c", port + 1 < ports ? separator : '\n');
  }
  for (size_t row = 0; row < samples->inputs.rows; row++) {
    char *next = bf_sink_claim(sink, 2 * ports);
    if (!next) return;
    const uint64_t *bits = bf_bits_row(&samples->inputs, row);
    for (size_t port = 0; port < ports; port++) {
      uint8_t value =
          port < inputs ? bf_bit(bits, port) : bf_samples_label(samples, row, port - inputs);
      if (value == BOOLFIT_UNKNOWN) sink->text.length--;
      else *next++ = (char)('0' + value);
      *next++ = separator;
    }
    next[-1] = '\n';
  }
}

void bf_write_csv(const boolfit_samples *samples, bf_sink *sink) {
  write_table(samples, ',', sink);
}

void bf_write_tsv(const boolfit_samples *samples, bf_sink *sink) {
  write_table(samples, '\t', sink);
}

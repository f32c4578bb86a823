#include "samples/read.h"

#include "base/text.h"
#include "samples/align.h"

#include "samples/responses.h"

#include "samples/any_format.h"
#include "samples/join.h"

#include <stdio.h>
#include <string.h>

static bool knows_an_output(const boolfit_samples *samples) {
  const bf_bits *known = &samples->known;
  for (size_t i = 0; known->words && i < known->rows * known->stride; i++)
    if (known->words[i]) return true;
  return !known->words;
}

static bool check_content(const boolfit_samples *samples, const bf_request *request,
                          bf_stream *input) {
  if (!samples->inputs.rows) return bf_input_fail_at(input, 0, "the file holds no samples");
  if (!samples->ports.inputs && request->content != BF_ONLY_OUTPUTS)
    return bf_input_fail_at(input, 0, "no inputs were found (%s); --inputs chooses them",
                            samples->reading);
  if (request->content == BF_ONLY_INPUTS ||
      (request->expected && request->content == BF_WHOLE_SAMPLES))
    return true;
  if (!samples->ports.outputs)
    return bf_input_fail_at(
        input, 0,
        "no outputs were found (%s): give --responses FILE if they are in a second "
        "file, --output-bits N if they end each row, or --inputs and --outputs",
        samples->reading);
  return knows_an_output(samples) ||
         bf_input_fail_at(input, 0, "no row gives a value for an output (%s)", samples->reading);
}

static boolfit_samples *discard(boolfit_samples *samples) {
  boolfit_samples_free(samples);
  return NULL;
}

static boolfit_samples *read_file(const char *path, const bf_request *request,
                                  boolfit_error *error) {
  bf_stream input;
  boolfit_samples *samples = NULL;
  if (bf_input_open(&input, path, request->run, error))
    samples = bf_read_any_format(&input, request);
  bool read = samples && check_content(samples, request, &input);
  if (!bf_input_close(&input) || !read) return discard(samples);
  if (request->options->ignore_names)
    samples->ports.input_names = samples->ports.output_names = NULL;
  return samples;
}

// For the errors of steps that do not know the file.
static boolfit_samples *blame(const char *path, boolfit_samples *samples, boolfit_error *error) {
  if (error && error->status == BOOLFIT_BAD_INPUT && !*error->file)
    snprintf(error->file, sizeof error->file, "%s", strcmp(path, "-") ? path : "standard input");
  return discard(samples);
}

static boolfit_samples *read_joined(const char *const *paths, size_t count, bf_request request,
                                    boolfit_error *error) {
  boolfit_samples *samples = read_file(paths[0], &request, error);
  if (!samples || count == 1) return samples;
  bf_text reading = {.arena = &samples->arena};
  bf_text_add(&reading, "%zu files joined: %s", count, samples->reading);
  request.expected = &samples->ports;
  for (size_t i = 1; i < count; i++) {
    boolfit_samples *more = read_file(paths[i], &request, error);
    bool joined = more && bf_append_samples(samples, more, error);
    if (joined && !strstr(bf_text_string(&reading), more->reading))
      bf_text_add(&reading, " + %s", more->reading);
    boolfit_samples_free(more);
    if (!joined) return blame(paths[i], samples, error);
  }
  samples->reading = bf_text_string(&reading);
  return bf_samples_checked(samples, error);
}

boolfit_samples *bf_samples_read(const char *const *paths, size_t count, const bf_ports *ports,
                                 const bf_read_options *options, const bf_run *run,
                                 boolfit_error *error) {
  if (options->responses && options->skip_bad_rows)
    return (void)bf_bad_usage(error,
                              "--skip-bad-rows would put --responses out of step with their rows"),
           NULL;
  bf_request request = {options, run, options->responses ? BF_ONLY_INPUTS : BF_WHOLE_SAMPLES,
                        ports};
  boolfit_samples *samples = read_joined(paths, count, request, error);
  if (samples && options->responses) {
    request.content = BF_ONLY_OUTPUTS;
    boolfit_samples *responses = read_file(options->responses, &request, error);
    bool paired = responses && bf_take_responses(samples, responses, error);
    boolfit_samples_free(responses);
    if (!paired) return blame(options->responses, samples, error);
  }
  if (!samples || !ports) return samples;
  bf_ports wanted = *ports;
  if (!samples->ports.outputs) wanted.outputs = 0;
  boolfit_samples *copy;
  if (!bf_align_samples(samples, &wanted, &copy, error)) return blame(paths[0], samples, error);
  if (copy) boolfit_samples_free(samples);
  return copy ? copy : samples;
}

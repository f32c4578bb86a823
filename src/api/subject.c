#include "api/subject.h"

#include "base/text.h"

#include <string.h>

static bool open_source(bf_subject *subject, const char *name, boolfit_file_kind preferred,
                        const boolfit_options *options, bf_arena *arena, boolfit_error *error) {
  if (bf_is_design(name)) {
    bf_design design;
    return bf_design_parse(name, &design, arena, error) &&
           bf_design_source(&design, &subject->source, arena, error);
  }
  if (preferred == BOOLFIT_CIRCUIT_FILE || boolfit_file_kinds(name) == BOOLFIT_CIRCUIT_FILE) {
    subject->circuit = boolfit_circuit_read(name, options, error);
    if (subject->circuit) subject->source = bf_circuit_source(subject->circuit);
    return subject->circuit;
  }
  subject->samples = boolfit_samples_read(&name, 1, options, error);
  if (subject->samples) subject->source.ports = subject->samples->ports;
  return subject->samples;
}

bool bf_subject_open(bf_subject *subject, const char *name, boolfit_file_kind preferred,
                     const boolfit_options *options, bf_arena *arena, boolfit_error *error) {
  subject->name = bf_utf8_name(arena, name, strlen(name));
  if (!subject->name) return bf_no_memory(error);
  if (!open_source(subject, name, preferred, options, arena, error)) return false;
  if (!subject->source.ports.inputs || !subject->source.ports.outputs)
    return bf_fail_at(error, name, 0, "there must be at least one input and one output");
  const char *challenges = options->source.challenges;
  if (!challenges || subject->samples) return true;
  if (options->source.rows != BF_UNSET)
    return bf_bad_usage(error, "give either --rows or --challenges");
  subject->challenges =
      bf_samples_read(&challenges, 1, &subject->source.ports, &options->read, &options->run, error);
  return subject->challenges;
}

void bf_subjects_close(bf_subject *subjects, size_t count) {
  for (size_t i = 0; subjects && i < count; i++) {
    boolfit_samples_free(subjects[i].samples);
    boolfit_samples_free(subjects[i].challenges);
    boolfit_circuit_free(subjects[i].circuit);
  }
}

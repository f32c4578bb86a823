#include "cli/deliver.h"

static bool run_metrics(const invocation *call, boolfit_error *error) {
  return deliver_result(
      call, boolfit_metrics(call->subjects.items, call->subjects.count, call->options, error),
      error);
}

const command metrics_command = {
    .name = "metrics",
    .subjects = "SAMPLES|SOURCE...",
    .summary = "measure bias, reliability, uniqueness, influence and noise sensitivity",
    .least = 1,
    .most = SIZE_MAX,
    .groups = JSON_FLAG | BOOLFIT_STUDY_OPTIONS | BOOLFIT_SOURCE_OPTIONS | BOOLFIT_READ_OPTIONS |
              BOOLFIT_RUN_OPTIONS,
    .unused = " sizes target results shard save-weights ",
    .examples = "boolfit metrics chip1.csv chip2.csv\n"
                "boolfit metrics xor-arbiter:chains=4,noise=0.1",
    .run = run_metrics};

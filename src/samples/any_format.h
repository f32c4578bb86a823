// Tells the format of a sample file.
#pragma once

#include "base/input.h"
#include "samples/request.h"

// The content decides, and not the name: standard input has none, and .txt may be anything.
boolfit_samples *bf_read_any_format(bf_stream *input, const bf_request *request);

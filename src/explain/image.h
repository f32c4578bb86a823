// Whether the inputs are the pixels of an image.
#pragma once

#include "base/bits.h"

// The distance at which inputs vary together as those of neighbouring image rows do, or 0.
size_t bf_image_width(bf_arena *arena, const bf_bits *rows);

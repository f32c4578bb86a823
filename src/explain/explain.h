// What `explain` and the report add to a finished search.
#pragma once

#include "select/search.h"

// Sets "importance", each input's mean absolute SHAP value, averaged over the outputs, and
// "grid_width" if the inputs form an image.
bool bf_add_importance(json_t **document, const bf_search *search, boolfit_error *error);
// Sets "curves" to one curve: the chosen model on fewer rows, scored on the first fold.
bool bf_add_curve(json_t **document, const bf_search *search, boolfit_error *error);

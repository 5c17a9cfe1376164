#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "api/backend.h"

/* The most memory that a batch's common subtrees may take. */
#define MAX_COMMON_BYTES ((int64_t)512 << 20)

enum { DEFAULT_PIECE_BYTES = 256 << 20 };

void forget_one_shot(we_engine *engine);

bool check_evaluator(we_evaluator evaluator, we_error *error);
bool check_options(we_evaluator evaluator, we_precision precision, const we_batch_options *given,
                   we_error *error);

bool check_pairing(const we_batch *batch, const we_data *data, bool needs_target, we_error *error);

/* Makes room for this many columns, keeping the variables. */
bool reserve_columns(we_data *data, int64_t columns, we_error *error);

#endif

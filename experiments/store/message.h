/* A verb, a text and a result_set as one checksummed run of bytes: an entry in a journal, or what
 * a supervisor and its worker say to each other. Columns go by name and unknown ones are ignored,
 * so the two sides may be different versions. */
#ifndef STORE_MESSAGE_H
#define STORE_MESSAGE_H

#include "store/results.h"

typedef struct {
    char *verb, *text;
    result_set *results;
} stored_message;

void message_clear(stored_message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stored_message, message_clear)

/* `results` may be NULL. On failure errno holds the reason. */
bool message_write(int descriptor, const char *verb, const char *text, const result_set *results);

/* False at the end of the input, and on a message that is cut short or damaged. */
bool message_read(int descriptor, stored_message *message);

/* Whether a whole message with this verb lies in a file after `start` and before `end`. If one that
 * cannot be read begins at `start`, it was then damaged, and not cut short. */
bool message_follows(int descriptor, const char *verb, off_t start, off_t end);

#endif

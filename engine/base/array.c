#include "base/array.h"

#include <string.h>

bool grow_array(void *items_pointer, int64_t *capacity, int64_t needed, size_t item_size) {
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    int64_t grown = larger(larger(needed, 2 * *capacity), 64);
    items = realloc(items, (size_t)grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

#include "store/successor.h"

bool cell_has_counters(const cell_record *cell) {
    return g_strcmp0(cell->profile, PROFILE_OK) == 0;
}

bool holds_measurements(const result_set *results) {
    for (guint i = 0; i < results->cells->len; i++)
        if (cell_has_times(CELL_AT(results, i)) || cell_has_counters(CELL_AT(results, i)))
            return true;
    return false;
}

static bool loses(const cell_record *older, const cell_record *newer, bool strict) {
    if (cell_has_times(older) && newer &&
        (!cell_has_times(newer) || (older->status == CELL_OK && newer->status != CELL_OK)))
        return true;
    if (!newer)
        return strict && (cell_has_times(older) || cell_has_counters(older));
    return strict && cell_has_counters(older) && !cell_has_counters(newer);
}

const cell_record *find_loss(const result_set *older, const result_set *newer, bool strict) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < newer->cells->len; i++)
        g_hash_table_insert(by_key, (char *)axes_key(&CELL_AT(newer, i)->axes), CELL_AT(newer, i));
    for (guint i = 0; i < older->cells->len; i++) {
        const cell_record *cell = CELL_AT(older, i);
        if (loses(cell, g_hash_table_lookup(by_key, axes_key(&cell->axes)), strict))
            return cell;
    }
    return NULL;
}

#include "store/journal.h"
#include "store/tables.h"
#include "unit.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static const char path[] = "test_store.h5", journal_path[] = "test_store.h5.journal";

/* Gives every field of every table a value, and every list two records. */
static void fill(table_id table, void *record, int *serial) {
    const table_info *info = table_at(table);
    for (guint i = 0; i < info->fields->len; i++) {
        const field_info *field = TABLE_FIELD(info, i);
        g_autofree char *text = g_strdup_printf("é \"%d\"\n", ++*serial);
        if (field->type == FIELD_TEXT)
            FIELD_AT(const char *, field, record) = g_intern_string(text);
        else if (field->type == FIELD_REAL)
            FIELD_AT(double, field, record) = *serial / 7.0;
        else if (field->type == FIELD_CHOICE || strcmp(field->name, "run") == 0)
            FIELD_AT(int64_t, field, record) = *serial % 2;
        else
            FIELD_AT(int64_t, field, record) = *serial * 10000000000;
    }
    for (table_id child = table + 1; child < TABLE_COUNT; child++)
        for (int i = 0; i < 2 && table_at(child)->parent == table; i++)
            fill(child, table_add(child, *table_list(child, record)), serial);
}

static result_set *filled_results(void) {
    result_set *results = results_new();
    int serial = 0;
    fill(TABLE_ROOT, results, &serial);
    return results;
}

static void assert_same(table_id table, const void *expected, const void *actual) {
    const table_info *info = table_at(table);
    for (guint i = 0; i < info->fields->len; i++)
        assert_memory_equal(&FIELD_AT(char, TABLE_FIELD(info, i), expected),
                            &FIELD_AT(char, TABLE_FIELD(info, i), actual), sizeof(int64_t));
    for (table_id child = table + 1; child < TABLE_COUNT; child++) {
        if (table_at(child)->parent != table)
            continue;
        const GArray *left = *table_list(child, expected), *right = *table_list(child, actual);
        size_t size = table_at(child)->record_size;
        assert_int_equal(left->len, right->len);
        for (guint i = 0; i < left->len; i++)
            assert_same(child, left->data + i * size, right->data + i * size);
    }
}

static int remove_files(void **state) {
    (void)state;
    unlink(path);
    unlink(journal_path);
    return 0;
}

static void every_field_survives_the_file(void **state) {
    (void)state;
    g_autoptr(result_set) results = filled_results();
    cell_axes axes = CELL_AT(results, 0)->axes;
    cell_add_round(results_add_cell(results, &axes)); /* all absent */
    assert_true(results_write(results, path, NULL));
    g_autoptr(result_set) read = results_read(path, NULL);
    assert_non_null(read);
    assert_same(TABLE_ROOT, results, read);
    assert_true(isnan(CELL_AT(read, 2)->counters[COUNTER_OCCUPANCY]));
    assert_null(CELL_AT(read, 2)->reason);
}

static off_t journal_size(void) {
    struct stat status;
    assert_int_equal(stat(journal_path, &status), 0);
    return status.st_size;
}

static void a_torn_entry_costs_nothing_before_it(void **state) {
    (void)state;
    g_autoptr(result_set) results = filled_results();
    g_autoptr(result_set) update = filled_results();
    g_array_set_size(update->cells, 1);
    results_journal *journal = journal_lock(path, NULL);
    assert_true(journal_start(journal, results, NULL));
    assert_true(journal_append(journal, 1, update, NULL));
    cell_update(CELL_AT(results, 1), CELL_AT(update, 0));
    off_t whole = journal_size();
    assert_true(journal_append(journal, 0, update, NULL));
    journal_free(journal);

    for (off_t size = journal_size() - 1; size > whole; size -= 997) {
        assert_int_equal(truncate(journal_path, size), 0);
        g_autoptr(results_journal) reader = journal_lock(path, NULL);
        g_autoptr(result_set) read = journal_read(reader, NULL);
        assert_same(TABLE_ROOT, results, read);
    }
    journal = journal_lock(path, NULL);
    g_autoptr(result_set) resumed = journal_read(journal, NULL);
    assert_true(journal_continue(journal, resumed, NULL));
    assert_true(journal_append(journal, 0, update, NULL));
    journal_free(journal);
    g_autoptr(result_set) read = results_read(path, NULL);
    assert_int_equal(CELL_AT(read, 0)->rounds->len, 4);
    assert_int_equal(CELL_AT(read, 1)->rounds->len, 4);
}

static void a_file_has_one_writer(void **state) {
    (void)state;
    results_journal *first = journal_lock(path, NULL);
    g_autoptr(GError) error = NULL;
    assert_null(journal_lock(path, &error));
    assert_non_null(strstr(error->message, "another warpeval"));
    assert_int_equal(access(journal_path, F_OK), 0);
    journal_free(first);
    assert_int_not_equal(access(journal_path, F_OK), 0);
}

static void the_limit_is_the_slowest_ceiling(void **state) {
    (void)state;
    g_autoptr(result_set) results = results_new();
    results_add_run(results)->gpu_ceilings = (we_ceilings){8e9, 4e6, 1e9, 2e9};
    cell_axes axes = {.expressions = 10, .rows = 100, .evaluator = WE_INTERPRETER};
    cell_record *cell = results_add_cell(results, &axes);
    cell->workload.work = 50;
    assert_true(cell_limit_of(results, cell).seconds == 8000 / 4e6);
    cell->axes.output = WE_OUTPUT_DEVICE;
    assert_true(cell_limit_of(results, cell).seconds == 5000 / 1e9);
    cell->axes.evaluator = WE_CPU;
    assert_true(isnan(cell_limit_of(results, cell).seconds));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_field_survives_the_file, remove_files, remove_files),
        cmocka_unit_test_setup_teardown(a_torn_entry_costs_nothing_before_it, remove_files,
                                        remove_files),
        cmocka_unit_test_setup(a_file_has_one_writer, remove_files),
        cmocka_unit_test(the_limit_is_the_slowest_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

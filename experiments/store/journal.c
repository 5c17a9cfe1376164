#include "store/journal.h"

#include "store/hdf5_file.h"
#include "store/message.h"
#include "support/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct results_journal {
    char *path, *journal_path;
    int descriptor;
    bool has_plan;
    off_t end;      /* of the whole messages that journal_read found */
    int64_t synced; /* when, in microseconds */
};

static char *journal_path_for(const char *path) {
    char resolved[PATH_MAX]; /* a link and its target share one lock */
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK) && realpath(path, resolved);
    return g_strconcat(is_link ? resolved : path, ".journal", NULL);
}

/* NULL if the journal has no plan. `end` is where its last whole message ends. */
static result_set *replay(int descriptor, off_t *end) {
    g_auto(stored_message) message = {0};
    *end = lseek(descriptor, 0, SEEK_SET);
    if (!message_read(descriptor, &message) || message.results->runs->len == 0)
        return NULL;
    result_set *results = g_steal_pointer(&message.results);
    while (true) {
        *end = lseek(descriptor, 0, SEEK_CUR);
        int64_t index;
        if (!message_read(descriptor, &message) || message.results->cells->len != 1 ||
            !parse_count(message.text, &index) || index >= results->cells->len)
            return results;
        cell_update(CELL_AT(results, index), CELL_AT(message.results, 0));
    }
}

result_set *results_read(const char *path, GError **error) {
    g_autofree char *journal_path = journal_path_for(path);
    int descriptor = open(journal_path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return results_read_hdf5(path, error);
    off_t end;
    result_set *results = replay(descriptor, &end);
    close(descriptor);
    if (!results)
        return results_read_hdf5(path, error);
    fprintf(stderr, "%s: its run has not ended; reading what %s holds so far\n", path,
            journal_path);
    return results;
}

static bool write_failure(const results_journal *journal, GError **error) {
    return FAIL(error, "cannot write %s: %s", journal->journal_path, g_strerror(errno));
}

/* A run that finishes unlinks its journal, so the file just locked may no longer be the one. */
static bool take_lock(results_journal *journal, GError **error) {
    while (true) {
        int descriptor = open(journal->journal_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return write_failure(journal, error);
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
            set_failure(error, "cannot lock %s: %s", journal->path,
                        errno == EWOULDBLOCK ? "another warpeval is writing it"
                                             : g_strerror(errno));
            close(descriptor);
            return false;
        }
        struct stat locked, named;
        if (fstat(descriptor, &locked) == 0 && stat(journal->journal_path, &named) == 0 &&
            locked.st_ino == named.st_ino) {
            journal->descriptor = descriptor;
            return true;
        }
        close(descriptor);
    }
}

results_journal *journal_lock(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        set_failure(error, "cannot write results to %s: it is not a regular file", path);
        return NULL;
    }
    g_autoptr(results_journal) journal = g_new(results_journal, 1);
    *journal = (results_journal){
        .path = g_strdup(path), .journal_path = journal_path_for(path), .descriptor = -1};
    if (!take_lock(journal, error))
        return NULL;
    g_auto(stored_message) plan = {0};
    journal->has_plan = message_read(journal->descriptor, &plan);
    return g_steal_pointer(&journal);
}

bool journal_finds_results(const results_journal *journal) {
    return journal->has_plan || g_file_test(journal->path, G_FILE_TEST_EXISTS);
}

bool journal_refuse(const results_journal *journal, const char *advice, GError **error) {
    return FAIL(error, "%s already has results: %s",
                journal->has_plan ? journal->journal_path : journal->path, advice);
}

result_set *journal_read(results_journal *journal, GError **error) {
    result_set *results = replay(journal->descriptor, &journal->end);
    return results ? results : results_read_hdf5(journal->path, error);
}

bool journal_continue(results_journal *journal, const result_set *results, GError **error) {
    if (!journal->has_plan)
        return journal_start(journal, results, error);
    return ftruncate(journal->descriptor, journal->end) == 0 || write_failure(journal, error);
}

bool journal_start(results_journal *journal, const result_set *results, GError **error) {
    journal->has_plan = ftruncate(journal->descriptor, 0) == 0 &&
                        message_write(journal->descriptor, "plan", "", results);
    return journal->has_plan || write_failure(journal, error);
}

bool journal_append(results_journal *journal, guint index, const result_set *update,
                    GError **error) {
    g_autofree char *text = g_strdup_printf("%u", index);
    if (!message_write(journal->descriptor, "cell", text, update))
        return write_failure(journal, error);
    /* A write survives any kill. Syncing is for a power cut, and would dwarf a tiny cell. */
    if (g_get_monotonic_time() - journal->synced < G_USEC_PER_SEC)
        return true;
    if (fdatasync(journal->descriptor) != 0)
        return write_failure(journal, error);
    journal->synced = g_get_monotonic_time();
    return true;
}

bool journal_finish(results_journal *journal, const result_set *results, GError **error) {
    if (!results_write(results, journal->path, error))
        return false;
    journal->has_plan = false;
    return true;
}

void journal_free(results_journal *journal) {
    if (!journal)
        return;
    if (journal->descriptor >= 0) {
        if (!journal->has_plan)
            unlink(journal->journal_path);
        close(journal->descriptor);
    }
    g_free(journal->path);
    g_free(journal->journal_path);
    g_free(journal);
}

#include "store/journal.h"

#include "store/hdf5_file.h"
#include "store/message.h"
#include "store/successor.h"
#include "support/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The text of a plan whose run is to replace a finished file. */
#define REPLACING "replacing"

/* What a journal was found to hold. */
typedef struct {
    result_set *results; /* NULL without a plan */
    off_t end;           /* of the last message that could be read */
    bool replacing, damaged;
} journal_contents;

struct results_journal {
    char *path, *journal_path;
    int descriptor;
    journal_contents found; /* when it was locked */
    bool worth_keeping;     /* it holds results that are nowhere else */
    bool replacing;
    int64_t synced; /* when, in microseconds */
};

static char *journal_path_for(const char *path) {
    char resolved[PATH_MAX]; /* a link and its target share one lock */
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK) && realpath(path, resolved);
    return g_strconcat(is_link ? resolved : path, ".journal", NULL);
}

static journal_contents replay(int descriptor, const char *path) {
    off_t size = lseek(descriptor, 0, SEEK_END);
    journal_contents found = {.end = lseek(descriptor, 0, SEEK_SET)};
    g_auto(stored_message) message = {0};
    if (message_read(descriptor, &message) && message.results->runs->len > 0) {
        found.results = g_steal_pointer(&message.results);
        found.replacing =
            strcmp(message.text, REPLACING) == 0 && g_file_test(path, G_FILE_TEST_EXISTS);
    }
    while (found.results) {
        found.end = lseek(descriptor, 0, SEEK_CUR);
        int64_t index;
        if (!message_read(descriptor, &message) || message.results->cells->len != 1 ||
            !parse_count(message.text, &index) || index >= found.results->cells->len)
            break;
        cell_update(CELL_AT(found.results, index), CELL_AT(message.results, 0));
    }
    found.damaged = message_follows(descriptor, "cell", found.end, size);
    return found;
}

static char *word_damage(const char *journal_path, const journal_contents *found) {
    return g_strdup_printf("%s is damaged after byte %jd", journal_path, (intmax_t)found->end);
}

result_set *results_read(const char *path, GError **error) {
    g_autofree char *journal_path = journal_path_for(path);
    int descriptor = open(journal_path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return results_read_hdf5(path, error);
    journal_contents found = replay(descriptor, path);
    g_autoptr(result_set) results = found.results;
    close(descriptor);
    if (found.replacing)
        fprintf(stderr,
                "%s: a run that is to replace it has not ended; reading the older results\n", path);
    if (found.replacing || (!results && !found.damaged))
        return results_read_hdf5(path, error);
    if (found.damaged) {
        g_autofree char *damage = word_damage(journal_path, &found);
        set_failure(error, "%s: run --resume measures the rest again", damage);
        return NULL;
    }
    fprintf(stderr, "%s: its run has not ended; reading what %s holds so far\n", path,
            journal_path);
    return g_steal_pointer(&results);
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
    journal->found = replay(journal->descriptor, path);
    journal->worth_keeping = journal->found.results || journal->found.damaged;
    return g_steal_pointer(&journal);
}

static bool has_file(const results_journal *journal) {
    struct stat status;
    return stat(journal->path, &status) == 0 && status.st_size > 0;
}

bool journal_finds_results(const results_journal *journal) {
    return journal->worth_keeping || has_file(journal);
}

bool journal_may_write(const results_journal *journal, bool allowed, const char *advice,
                       GError **error) {
    if (has_file(journal) && !is_results_file(journal->path))
        return FAIL(error,
                    "%s is not a results file, so it is not replaced: remove it, or "
                    "write to another file",
                    journal->path);
    return allowed || !journal_finds_results(journal) ||
           FAIL(error, "%s already has results: %s",
                journal->worth_keeping ? journal->journal_path : journal->path, advice);
}

result_set *journal_read(results_journal *journal, GError **error) {
    if (journal->found.damaged) {
        g_autofree char *damage = word_damage(journal->journal_path, &journal->found);
        if (!journal->found.results) {
            set_failure(error, "%s: --overwrite starts afresh", damage);
            return NULL;
        }
        fprintf(stderr, "%s: what followed is measured again\n", damage);
    }
    return journal->found.results ? g_steal_pointer(&journal->found.results)
                                  : results_read_hdf5(journal->path, error);
}

static bool write_plan(results_journal *journal, const result_set *results, GError **error) {
    journal->worth_keeping = false;
    return (ftruncate(journal->descriptor, 0) == 0 &&
            message_write(journal->descriptor, "plan", journal->replacing ? REPLACING : "",
                          results)) ||
           write_failure(journal, error);
}

bool journal_continue(results_journal *journal, const result_set *results, GError **error) {
    if (!journal->worth_keeping)
        return write_plan(journal, results, error);
    journal->replacing = journal->found.replacing;
    return ftruncate(journal->descriptor, journal->found.end) == 0 || write_failure(journal, error);
}

bool journal_start(results_journal *journal, const result_set *results, GError **error) {
    /* What a killed run measured becomes the file, and is then as safe as any older results. */
    const result_set *killed = journal->found.replacing ? NULL : journal->found.results;
    if (killed && holds_measurements(killed) && !results_write(killed, journal->path, error))
        return false;
    journal->replacing = has_file(journal);
    return write_plan(journal, results, error);
}

bool journal_is_replacing(const results_journal *journal) {
    return journal->replacing;
}

bool journal_append(results_journal *journal, guint index, const result_set *update,
                    GError **error) {
    g_autofree char *text = g_strdup_printf("%u", index);
    if (!message_write(journal->descriptor, "cell", text, update))
        return write_failure(journal, error);
    journal->worth_keeping = true;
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
    journal->worth_keeping = false;
    return true;
}

/* "a.new.h5" for "a.h5", or if that is taken "a.new-2.h5". */
static char *free_name_beside(const char *path) {
    int stem = (int)(strlen(path) - (g_str_has_suffix(path, ".h5") ? strlen(".h5") : 0));
    char *name = g_strdup_printf("%.*s.new.h5", stem, path);
    for (int number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s.new-%d.h5", stem, path, number);
    }
    return name;
}

bool journal_finish_run(results_journal *journal, const result_set *results, GError **error) {
    if (!journal->replacing)
        return journal_finish(journal, results, error);
    if (!holds_measurements(results)) {
        journal->worth_keeping = false;
        return FAIL(error, "nothing was measured, so %s keeps its older results", journal->path);
    }
    g_autoptr(result_set) older = results_read_hdf5(journal->path, NULL);
    const cell_record *lost = older ? find_loss(older, results, false) : NULL;
    if (!lost)
        return journal_finish(journal, results, error);
    g_autofree char *beside = free_name_beside(journal->path);
    if (!results_write(results, beside, error))
        return false;
    journal->worth_keeping = false;
    return FAIL(
        error,
        "%s keeps its older results, because the new ones lack the times of %s. They are in %s",
        journal->path, axes_key(&lost->axes), beside);
}

void journal_free(results_journal *journal) {
    if (!journal)
        return;
    if (journal->descriptor >= 0) {
        if (!journal->worth_keeping)
            unlink(journal->journal_path);
        close(journal->descriptor);
    }
    results_free(journal->found.results);
    g_free(journal->path);
    g_free(journal->journal_path);
    g_free(journal);
}

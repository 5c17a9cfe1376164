/* Commits are measured in groups: all are built first, and then each gets one round at a time, in
 * shuffled order. Were they measured one after another, a change in the machine's load would look
 * just like a step. An interrupted group goes on from its journals. */
#include "regression/fill.h"

#include "regression/builds.h"
#include "regression/git.h"
#include "regression/history.h"
#include "regression/wording.h"
#include "support/output_file.h"

enum { GROUP_SIZE = 32 };
_Static_assert((int)GROUP_SIZE < (int)CACHED_BUILDS, "a group's builds must stay in the cache");

typedef struct {
    const char *commit;
    char *program;
    suite_runner *runner;
} member;

static void clear_member(void *pointer) {
    member *one = pointer;
    runner_free(one->runner);
    g_free(one->program);
}

static bool build_group(GArray *group, build_cache *cache, GError **error) {
    for (guint i = 0; i < group->len; i++) {
        member *one = &g_array_index(group, member, i);
        g_autoptr(GError) failure = NULL;
        one->program = build_revision(cache, one->commit, &failure);
        if (!one->program && !does_not_build(failure))
            return FAIL(error, "%s", failure->message);
        if (!one->program)
            report_failure(failure);
    }
    return true;
}

static void open_group(GArray *group, const char *folder, const shared_options *options) {
    for (guint i = 0; i < group->len; i++) {
        member *one = &g_array_index(group, member, i);
        if (!one->program)
            continue;
        g_autofree char *path = g_strdup_printf("%s/%s.h5", folder, one->commit);
        g_autoptr(GError) failure = NULL;
        run_options run = {.program = one->program,
                           .out = g_intern_string(path),
                           .resume = true,
                           .mode = MODE_NO_CUPTI};
        one->runner = open_suite(options, run, &failure);
        if (!one->runner)
            fprintf(stderr, "warpeval: %.*s: %s\n", SHORT_COMMIT, one->commit, failure->message);
    }
}

static bool is_unfinished(const cell_record *cell) {
    return cell->status == CELL_PENDING || cell->status == CELL_PARTIAL;
}

/* Gives a round to the cells that the config wants more of, and says whether there were any. */
static bool advance(suite_runner *runner, bool *advanced, GError **error) {
    const result_set *results = runner_results(runner);
    g_autofree bool *wanted = g_new(bool, results->cells->len);
    bool any = false;
    for (guint i = 0; i < results->cells->len; i++)
        any |= wanted[i] = is_unfinished(CELL_AT(results, i));
    *advanced |= any;
    return !any || runner_round(runner, wanted, error);
}

static bool measure_group(const GArray *group, GError **error) {
    g_autoptr(GPtrArray) runners = g_ptr_array_new();
    for (guint i = 0; i < group->len; i++)
        if (g_array_index(group, member, i).runner)
            g_ptr_array_add(runners, g_array_index(group, member, i).runner);
    bool advanced = true;
    for (int round = 1; advanced; round++) {
        advanced = false;
        for (guint left = runners->len; left > 0; left--) {
            void *runner = g_ptr_array_remove_index(runners, g_random_int_range(0, (int)left));
            g_ptr_array_add(runners, runner);
            if (!advance(runner, &advanced, error))
                return false;
        }
        if (advanced)
            fprintf(stderr, "%u commits: finished pass %d\n", runners->len, round);
    }
    for (guint i = 0; i < runners->len; i++)
        if (!runner_save(runners->pdata[i], error))
            return false;
    return true;
}

static bool is_measured(GHashTable *files, const char *commit) {
    const char *path = g_hash_table_lookup(files, commit);
    g_autoptr(result_set) results = path ? results_read(path, NULL) : NULL;
    for (guint i = 0; results && i < results->cells->len; i++)
        if (is_unfinished(CELL_AT(results, i)))
            return false;
    return results != NULL;
}

bool fill_history(const char *folder, const char *range, const shared_options *options,
                  GError **error) {
    g_auto(GStrv) commits = git_range(range, error);
    if (!commits)
        return false;
    if (!*commits)
        return FAIL(error, "the range '%s' holds no commits", range);
    if (!check_suite(options, error) || !make_folder(folder, error))
        return false;
    g_autoptr(build_cache) cache = build_cache_open(options->definitions, error);
    g_autoptr(GHashTable) files = cache ? history_files(folder, true, error) : NULL;
    if (!files)
        return false;
    for (char **commit = commits; *commit;) {
        g_autoptr(GArray) group = g_array_new(FALSE, FALSE, sizeof(member));
        g_array_set_clear_func(group, clear_member);
        for (; *commit && group->len < GROUP_SIZE; commit++)
            if (!is_measured(files, *commit))
                g_array_append_val(group, (member){.commit = *commit});
        if (!build_group(group, cache, error))
            return false;
        open_group(group, folder, options);
        if (!measure_group(group, error))
            return false;
    }
    return true;
}

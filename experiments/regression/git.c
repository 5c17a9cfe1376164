/* git runs without a shell, and --end-of-options keeps a revision from being read as an option. */
#include "regression/git.h"

char *git_output(char **environment, const char *const *arguments, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "git");
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *output = NULL, *messages = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, command, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      &messages, &status, error))
        return NULL;
    if (g_spawn_check_wait_status(status, NULL))
        return g_strchomp(g_steal_pointer(&output));
    set_failure(error, "git: %s", g_strstrip(messages));
    return NULL;
}

char *git_commit(const char *revision, GError **error) {
    g_autofree char *peeled = g_strconcat(revision, "^{commit}", NULL);
    char *commit = GIT(error, "rev-parse", "--verify", "--end-of-options", peeled);
    if (!commit)
        g_prefix_error(error, "'%s' names no commit here: ", revision);
    return commit;
}

static GStrv lines_of(char *output) {
    g_autofree char *owned = output;
    return owned ? g_strsplit(owned, "\n", 0) : NULL;
}

GStrv git_range(const char *range, GError **error) {
    return lines_of(
        GIT(error, "rev-list", "--reverse", "--first-parent", "--end-of-options", range, "--"));
}

GStrv git_ancestry(const GPtrArray *commits, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "rev-list", "--reverse", "--topo-order", "--ignore-missing",
                            "--end-of-options", NULL);
    for (guint i = 0; i < commits->len; i++)
        g_strv_builder_add(builder, commits->pdata[i]);
    g_strv_builder_add(builder, "--");
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return lines_of(git_output(NULL, (const char *const *)arguments, error));
}

bool git_is_bisecting(void) {
    g_autofree char *mark = GIT(NULL, "rev-parse", "--git-path", "BISECT_START");
    return mark && g_file_test(mark, G_FILE_TEST_EXISTS);
}

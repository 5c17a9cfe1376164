/* git gets an index and an object store of our own, and borrows the repository's objects as an
 * alternate. It can then record the working tree and unpack any tree, and the user's index, refs
 * and objects stay as they are. */
#include "regression/checkout.h"

#include "regression/git.h"
#include "support/output_file.h"

#include <ftw.h>

/* The repository's settings that would write into it, run its hooks, or leave files out. */
#define APART                                                                                      \
    "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", \
        "-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false"

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position) {
    return remove(path);
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char **with_path(char **environment, const char *variable, const char *folder,
                        const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_environ_setenv(environment, variable, path, TRUE);
}

static bool succeeded(char *output) {
    bool fine = output != NULL;
    g_free(output);
    return fine;
}

/* Returns the environment for an empty store. */
static char **new_store(const char *folder, GError **error) {
    g_autofree char *store = g_build_filename(folder, "store", NULL);
    g_autofree char *info = g_build_filename(store, "info", NULL);
    g_autofree char *alternates = g_build_filename(info, "alternates", NULL);
    g_autofree char *objects = GIT(error, "rev-parse", "--git-path", "objects");
    if (!objects)
        return NULL;
    g_autofree char *borrowed = g_canonicalize_filename(objects, NULL);
    remove_tree(store);
    if (!make_folder(info, error) ||
        !write_whole_file(alternates, borrowed, strlen(borrowed), error))
        return NULL;
    char **environment = with_path(g_get_environ(), "GIT_OBJECT_DIRECTORY", folder, "store");
    return with_path(environment, "GIT_INDEX_FILE", store, "index");
}

static bool record_working_tree(snapshot *taken, GError **error) {
    char **environment = taken->environment;
    if (!succeeded(GIT_IN(environment, error, APART, "read-tree", taken->commit)) ||
        !succeeded(GIT_IN(environment, error, APART, "add", "--all")))
        return false;
    g_autofree char *tree = GIT_IN(environment, error, APART, "write-tree");
    g_autofree char *committed = tree ? GIT(error, "rev-parse", "HEAD^{tree}") : NULL;
    if (committed && !g_str_equal(tree, committed))
        taken->changed_tree = g_steal_pointer(&tree);
    return committed != NULL;
}

bool snapshot_take(snapshot *taken, const char *folder, const char *revision, GError **error) {
    taken->commit = git_commit(revision ? revision : "HEAD", error);
    taken->environment = taken->commit ? new_store(folder, error) : NULL;
    return taken->environment && (revision || record_working_tree(taken, error));
}

bool snapshot_check_out(const snapshot *taken, const char *folder, GError **error) {
    g_autofree char *source = g_build_filename(folder, "source", NULL);
    g_autofree char *git_folder = GIT(error, "rev-parse", "--absolute-git-dir");
    if (!git_folder || !make_folder(source, error))
        return false;
    g_auto(GStrv) environment =
        with_path(g_strdupv(taken->environment), "GIT_INDEX_FILE", folder, "source.index");
    const char *tree = taken->changed_tree ? taken->changed_tree : taken->commit;
#define IN_SOURCE APART, "-C", source, "--git-dir", git_folder, "--work-tree", source
    return succeeded(GIT_IN(environment, error, IN_SOURCE, "read-tree", "--reset", "-u", tree)) &&
           succeeded(GIT_IN(environment, error, IN_SOURCE, "clean", "-dffx"));
}

void snapshot_clear(snapshot *taken) {
    g_free(taken->commit);
    g_free(taken->changed_tree);
    g_strfreev(taken->environment);
}

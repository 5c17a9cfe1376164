/* The draft lies inside its folder, so that files can be renamed into place wherever that is. */
#include "report/draft.h"

#include "support/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

static const char LIST_NAME[] = ".report-files";

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *names_in(const char *folder) {
    GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void remove_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_unlink(path);
}

static void remove_draft(const char *path) {
    g_autoptr(GPtrArray) names = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : names_in(path);
    for (guint i = 0; names && i < names->len; i++)
        remove_file(path, g_ptr_array_index(names, i));
    g_remove(path);
}

bool draft_open(draft *self, const char *folder, GError **error) {
    if (!make_folder(folder, error))
        return false;
    self->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0)
        return FAIL(error, "%s: %s", folder, g_strerror(errno));
    /* Some network file systems have no locks; the report is written all the same. */
    if (flock(self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(self->lock);
        return FAIL(error, "%s: another report is being written there", folder);
    }
    self->folder = g_strdup(folder);
    self->path = g_build_filename(folder, ".draft", NULL);
    self->stale = g_ptr_array_new_with_free_func(g_free);
    remove_draft(self->path); /* of a report that was killed */
    return make_folder(self->path, error);
}

bool draft_check(const draft *self, GError **error) {
    g_autoptr(GPtrArray) names = names_in(self->path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(self->folder, g_ptr_array_index(names, i), NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return FAIL(error, "%s is a folder, where the report has a file", path);
    }
    return true;
}

static void remove_stale(draft *self, GPtrArray *kept) {
    g_autofree char *path = g_build_filename(self->folder, LIST_NAME, NULL);
    g_autofree char *list = NULL;
    g_auto(GStrv) listed =
        g_strsplit(g_file_get_contents(path, &list, NULL, NULL) ? list : "", "\n", -1);
    for (char **name = listed; *name; name++)
        if (**name && !strchr(*name, '/'))
            g_ptr_array_add(self->stale, g_strdup(*name));
    for (guint i = 0; i < self->stale->len; i++)
        if (!g_ptr_array_find_with_equal_func(kept, self->stale->pdata[i], g_str_equal, NULL))
            remove_file(self->folder, self->stale->pdata[i]);
}

bool draft_commit(draft *self, GError **error) {
    g_autoptr(GPtrArray) names = names_in(self->path);
    g_autofree char *list = g_strjoinv("\n", (char **)names->pdata);
    g_autofree char *list_path = g_build_filename(self->path, LIST_NAME, NULL);
    if (!write_whole_file(list_path, list, strlen(list), error))
        return false;
    g_ptr_array_add(names, g_strdup(LIST_NAME));
    remove_stale(self, names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(self->path, g_ptr_array_index(names, i), NULL);
        g_autofree char *to = g_build_filename(self->folder, g_ptr_array_index(names, i), NULL);
        if (g_rename(from, to) != 0)
            return FAIL(error, "%s: %s", to, g_strerror(errno));
    }
    return true;
}

void draft_close(draft *self) {
    if (!self->path)
        return;
    remove_draft(self->path);
    g_rmdir(self->folder); /* succeeds only if nothing was ever committed there */
    close(self->lock);
    g_free(self->folder);
    g_free(self->path);
    g_ptr_array_unref(self->stale);
}

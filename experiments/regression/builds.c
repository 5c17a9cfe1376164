/* Every revision is built in the same two folders, source/ and build/. Only what differs from the
 * last one is compiled again, and equal sources give equal code, paths included. The program and
 * its libraries are then copied to programs/KEY, where the key covers the sources, the options, the
 * compilers and the card. A failure is never cached: its cause may be a missing package. */
#include "regression/builds.h"

#include "regression/checkout.h"
#include "regression/wording.h"
#include "support/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <utime.h>

struct build_cache {
    char *folder;
    int lock;
    GPtrArray *options; /* for CMake */
    GString *toolchain; /* all else that shapes a build */
};

static GQuark broken_build(void) {
    return g_quark_from_static_string("warpeval-broken-build");
}

bool does_not_build(const GError *error) {
    return error->domain == broken_build();
}

/* ---- The cache ------------------------------------------------------------------------------ */

static bool take_lock(build_cache *cache, GError **error) {
    g_autofree char *path = g_build_filename(cache->folder, "lock", NULL);
    cache->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (cache->lock >= 0 && flock(cache->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK) {
        fprintf(stderr, "Waiting for another warpeval that is using %s\n", cache->folder);
        if (flock(cache->lock, LOCK_EX) == 0)
            return true;
    }
    return FAIL(error, "%s: %s", path, g_strerror(errno));
}

static void add_version(GString *toolchain, const char *program) {
    g_autofree char *command = g_strconcat(program, " --version", NULL);
    g_autofree char *version = NULL, *messages = NULL;
    if (g_spawn_command_line_sync(command, &version, &messages, NULL, NULL))
        g_string_append(toolchain, version);
}

static void choose_options(build_cache *cache, const GPtrArray *definitions) {
    we_gpu_info card = {0};
    bool has_card = we_describe_gpu(0, &card, NULL) == WE_OK;
    const char *const defaults[] = {
        "CMAKE_BUILD_TYPE=Release",
        has_card ? "WARPEVAL_ARCHITECTURES=native" : "WARPEVAL_CUDA=OFF",
        /* A copied program must load its own library, whatever LD_LIBRARY_PATH holds. */
        "CMAKE_BUILD_RPATH_USE_ORIGIN=ON", "CMAKE_SKIP_INSTALL_RPATH=ON",
        "CMAKE_EXE_LINKER_FLAGS_RELEASE=-Wl,--disable-new-dtags"};
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        g_ptr_array_add(cache->options, g_strconcat("-D", defaults[i], NULL));
    for (guint i = 0; i < definitions->len; i++)
        g_ptr_array_add(cache->options, g_strconcat("-D", definitions->pdata[i], NULL));

    static const char *const variables[] = {"CC", "CFLAGS", "LDFLAGS", "CUDA_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        if (g_getenv(variables[i]))
            g_string_append_printf(cache->toolchain, "%s=%s\n", variables[i],
                                   g_getenv(variables[i]));
    add_version(cache->toolchain, g_getenv("CC") ? g_getenv("CC") : "cc");
    if (has_card) {
        add_version(cache->toolchain, "nvcc");
        g_string_append_printf(cache->toolchain, "%d.%d\n", card.major, card.minor);
    }
    for (guint i = 0; i < cache->options->len; i++)
        g_string_append_printf(cache->toolchain, "%s\n", (char *)cache->options->pdata[i]);
}

build_cache *build_cache_open(const GPtrArray *definitions, GError **error) {
    g_autoptr(build_cache) cache = g_new(build_cache, 1);
    *cache = (build_cache){g_canonicalize_filename("warpeval", g_get_user_cache_dir()), -1,
                           g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
    g_autofree char *programs = g_build_filename(cache->folder, "programs", NULL);
    if (!make_folder(programs, error) || !take_lock(cache, error))
        return NULL;
    choose_options(cache, definitions);
    return g_steal_pointer(&cache);
}

void build_cache_close(build_cache *cache) {
    if (!cache)
        return;
    if (cache->lock >= 0)
        close(cache->lock);
    g_ptr_array_unref(cache->options);
    g_string_free(cache->toolchain, TRUE);
    g_free(cache->folder);
    g_free(cache);
}

static void drop_oldest_if_full(const build_cache *cache) {
    g_autofree char *programs = g_build_filename(cache->folder, "programs", NULL);
    g_autoptr(GDir) entries = g_dir_open(programs, 0, NULL);
    g_autofree char *oldest = NULL;
    time_t earliest = 0;
    int count = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries)); count++) {
        g_autofree char *path = g_build_filename(programs, name, NULL);
        GStatBuf status;
        if (g_stat(path, &status) == 0 && (!oldest || status.st_mtime < earliest)) {
            earliest = status.st_mtime;
            g_free(oldest);
            oldest = g_steal_pointer(&path);
        }
    }
    if (oldest && count >= CACHED_BUILDS)
        remove_tree(oldest);
}

/* ---- Building ------------------------------------------------------------------------------- */

static const char *last_lines(const char *text, int lines) {
    const char *start = text + strlen(text);
    while (start > text && (start[-1] != '\n' || --lines > 0))
        start--;
    return start;
}

static bool run_step(const build_cache *cache, char **command, GError **error) {
    g_autofree char *output = NULL, *messages = NULL;
    int status = 0;
    if (!g_spawn_sync(cache->folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      &messages, &status, error))
        return false;
    if (g_spawn_check_wait_status(status, NULL))
        return true;
    g_autofree char *log = g_strconcat(output, messages, NULL);
    g_autofree char *path = g_build_filename(cache->folder, "build.log", NULL);
    if (write_whole_file(path, log, strlen(log), error))
        g_set_error(error, broken_build(), 0, "does not build; the end of %s:\n%s", path,
                    last_lines(g_strchomp(log), 15));
    return false;
}

/* Ninja knows of the commands that changed, but not of a compiler that did. */
static bool match_toolchain(const build_cache *cache, GError **error) {
    g_autofree char *build = g_build_filename(cache->folder, "build", NULL);
    g_autofree char *path = g_build_filename(build, "toolchain.txt", NULL), *last = NULL;
    if (g_file_get_contents(path, &last, NULL, NULL) && g_str_equal(last, cache->toolchain->str))
        return true;
    remove_tree(build);
    return make_folder(build, error) &&
           write_whole_file(path, cache->toolchain->str, cache->toolchain->len, error);
}

static bool compile(const build_cache *cache, const snapshot *sources, GError **error) {
    g_autofree char *commit = g_strconcat("-DWARPEVAL_COMMIT=", sources->commit,
                                          sources->changed_tree ? "-dirty" : "", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* --fresh, or one revision would inherit the defaults of another's options. */
    g_strv_builder_add_many(builder, "cmake", "--fresh", "-S", "source", "-B", "build", "-G",
                            "Ninja", commit, NULL);
    for (guint i = 0; i < cache->options->len; i++)
        g_strv_builder_add(builder, cache->options->pdata[i]);
    g_auto(GStrv) configure = g_strv_builder_end(builder);
    char *build[] = {"cmake", "--build", "build", "--target", "warpeval_program", NULL};
    return match_toolchain(cache, error) && run_step(cache, configure, error) &&
           run_step(cache, build, error);
}

/* By a rename, so that an entry of the cache is always whole. */
static bool keep(const build_cache *cache, const char *entry, GError **error) {
    g_autofree char *staging = g_build_filename(cache->folder, "staging", NULL);
    g_autofree char *libraries = g_build_filename(cache->folder, "build", "lib", NULL);
    char *copy[] = {"cp", "-a", "-t", "staging", "build/bin", "build/lib", NULL};
    remove_tree(staging);
    drop_oldest_if_full(cache);
    if (!make_folder(staging, error) || !make_folder(libraries, error) ||
        !run_step(cache, copy, error))
        return false;
    remove_tree(entry);
    return rename(staging, entry) == 0 || FAIL(error, "%s: %s", entry, g_strerror(errno));
}

char *build_revision(build_cache *cache, const char *revision, GError **error) {
    g_auto(snapshot) sources = {0};
    if (!snapshot_take(&sources, cache->folder, revision, error))
        return NULL;
    g_autofree char *identity =
        g_strconcat(cache->toolchain->str, sources.commit, sources.changed_tree, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *entry = g_build_filename(cache->folder, "programs", key, NULL);
    g_autofree char *program = g_build_filename(entry, "bin", "warpeval", NULL);
    if (g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        g_utime(entry, NULL);
        return g_steal_pointer(&program);
    }
    g_autofree char *name = g_strdup_printf("%.*s%s", SHORT_COMMIT, sources.commit,
                                            sources.changed_tree ? " with changes" : "");
    fprintf(stderr, "Building %s\n", name);
    if (snapshot_check_out(&sources, cache->folder, error) && compile(cache, &sources, error) &&
        keep(cache, entry, error))
        return g_steal_pointer(&program);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

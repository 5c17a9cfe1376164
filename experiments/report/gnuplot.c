/* gnuplot runs without a shell and inside the figures' folder, so no path of the user's ever
 * appears in a script. */
#include "report/gnuplot.h"

#include "report/files.h"
#include "support/installation.h"
#include "support/output_file.h"

static bool copy_script(const char *folder, const char *name, const char *addition,
                        GError **error) {
    g_autofree char *relative = path_in("plots/scripts", name, "gp");
    g_autofree char *path = installed_file(relative, error);
    g_autofree char *script = NULL;
    if (!path || !g_file_get_contents(path, &script, NULL, error))
        return false;
    g_autofree char *text = g_strconcat(script, addition, NULL);
    return write_into(folder, name, "gp", text, error);
}

bool gnuplot_prepare(const char *folder, const char *extra_style, GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        return FAIL(error, "gnuplot is not installed (on Debian: apt-get install gnuplot-nox)");
    g_autofree char *extra = NULL;
    if (extra_style && !g_file_get_contents(extra_style, &extra, NULL, error))
        return false;
    return make_folder(folder, error) && copy_script(folder, "style", extra, error);
}

bool gnuplot_add_script(const char *folder, const char *name, GError **error) {
    return copy_script(folder, name, NULL, error);
}

static char *whole_script(const gnuplot_figure *figure) {
    return g_strdup_printf("# Run `gnuplot %s.gp` in this folder to draw the figure again.\n"
                           "set encoding utf8\n"
                           "name = \"%s\"\n"
                           "height = %.2f # cm\n\n"
                           "do for [format in \"pdf svg\"] {\n"
                           "load \"style.gp\"\n"
                           "%s"
                           "unset output\n"
                           "}\n",
                           figure->name, figure->name, figure->height, figure->commands);
}

bool gnuplot_draw(const char *folder, const gnuplot_figure *figure, GError **error) {
    g_autofree char *script = whole_script(figure);
    if (!write_into(folder, figure->name, "gp", script, error) ||
        !write_into(folder, figure->name, "csv", figure->data, error))
        return false;

    g_autofree char *file = g_strconcat(figure->name, ".gp", NULL);
    char *arguments[] = {"gnuplot", "--default-settings", file, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", TRUE);
    g_autofree char *messages = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                      &messages, &status, error))
        return false;
    g_autoptr(GError) ending = NULL;
    if (g_spawn_check_wait_status(status, &ending))
        return true;
    remove_from(folder, figure->name, "pdf");
    remove_from(folder, figure->name, "svg");
    return FAIL(error, "gnuplot failed on the figure %s:\n%s", figure->name,
                *g_strstrip(messages) ? messages : ending->message);
}

#include "report/escape.h"
#include "report/files.h"
#include "report/gnuplot.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void expect(char *escaped, const char *expected) {
    assert_string_equal(escaped, expected);
    g_free(escaped);
}

static void each_language_gets_text(void **state G_GNUC_UNUSED) {
    expect(escape_plain("a\nb\xff"), "a b\uFFFD");
    expect(escape_gnuplot("a_b 5%"), "\"a_b 5%\"");
    expect(escape_gnuplot("`1"), "\"\\140\\061\"");
    expect(escape_gnuplot_tic("5%"), "\"5%%\"");
    expect(escape_latex("a_b%&#$\\"), "a\\_b\\%\\&\\#\\$\\textbackslash{}");
    expect(escape_latex("[a--b"), "{}{[}a-{}{-}b");
    expect(escape_markdown("=a|b_<i>"), "\\=a\\|b\\_\\<i\\>");
    expect(escape_html("<a href=\"x\">&"), "&lt;a href=&quot;x&quot;&gt;&amp;");
}

static char *draw(const char *commands, GError **error) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    gnuplot_figure figure = {"figure", 5, commands, "x,y\n1,2\n2,3\n"};
    assert_true(gnuplot_prepare(folder, NULL, NULL));
    bool drawn = gnuplot_draw(folder, &figure, error);
    g_autofree char *path = path_in(folder, "figure", "svg");
    char *svg = NULL;
    assert_int_equal(g_file_get_contents(path, &svg, NULL, NULL), drawn);
    char *remove[] = {"rm", "-r", folder, NULL};
    assert_true(
        g_spawn_sync(NULL, remove, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    return svg;
}

static void gnuplot_shows_text_as_it_is(void **state G_GNUC_UNUSED) {
    const char *text = "a_b %s `echo x`1 \"\\n' &#x41;<";
    g_autofree char *title = escape_gnuplot(text);
    g_autofree char *tic = escape_gnuplot_tic(text);
    g_autofree char *commands =
        g_strdup_printf("set title %s\nset xtics (%s 1)\nplot data using 1:2\n", title, tic);
    g_autofree char *svg = draw(commands, NULL);
    g_auto(GStrv) parts = g_strsplit(svg, "a_b %s `echo x`1 \"\\n' &amp;\u2060#x41;&lt;", -1);
    assert_int_equal(g_strv_length(parts), 3);
}

static void a_failed_figure_gives_gnuplots_reason(void **state G_GNUC_UNUSED) {
    g_autoptr(GError) error = NULL;
    g_autofree char *svg = draw("plot data using 1:missing\n", &error);
    assert_null(svg);
    assert_non_null(strstr(error->message, "undefined variable: missing"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_gets_text),
        cmocka_unit_test(gnuplot_shows_text_as_it_is),
        cmocka_unit_test(a_failed_figure_gives_gnuplots_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Users' text, made safe for each language that a report is written in. Control characters become
 * spaces and bytes that are not UTF-8 become U+FFFD. The caller frees the result with g_free. */
#ifndef REPORT_ESCAPE_H
#define REPORT_ESCAPE_H

/* The same text on one line, with nothing escaped. */
char *escape_plain(const char *text);

/* Plain lines of at most so many characters, broken at spaces, or in a short line after a comma if
 * one is near. There is at least one. The caller frees them with g_strfreev. */
char **wrap_plain(const char *text, int characters);

/* A string literal, quotes included, for a script that loads style.gp. */
char *escape_gnuplot(const char *text);

/* The same for a tic label, which gnuplot reads as a format. */
char *escape_gnuplot_tic(const char *text);

/* For a document with T1 font encoding. A character that the engine cannot set shows its code. */
char *escape_latex(const char *text);

/* A number as digits.h spells it. */
char *latex_number(const char *number);

/* A whole \caption command. The first sentence serves for the list of figures or tables. */
char *latex_caption(const char *text);

/* For running text and table cells alike. */
char *escape_markdown(const char *text);

/* For content and quoted attributes alike. */
char *escape_html(const char *text);

#endif

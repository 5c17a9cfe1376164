target_sources(harness PRIVATE
  chart.c chart_axis.c chart_page.c chart_script.c digits.c documents.c draft.c escape.c
  figure_ablation.c figure_bars.c figure_curves.c figure_jit.c figure_phases.c figure_roofline.c
  figure_winner.c figures.c files.c gnuplot.c macros.c metrics.c outline.c points.c report.c
  selection.c study.c table.c table_latex.c table_text.c tables.c tables_setup.c view_file.c
  wording.c)

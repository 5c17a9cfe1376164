"""Times warpeval beside its peers in one run, and prints a Markdown table for each section.

A set is NAME.txt, with one expression a line, and NAME.params beside it. Data is uniform on
[0.5, 2.5]. A figure is the median wall time of at least three warm runs; means are geometric.
"agrees" is the share of sampled results that match warpeval's CPU evaluator, in the worst set;
Float32 losses that are more than 0.1% from the Float64 ones are not sampled.
The peers need numexpr, pyoperon, CuPy and nvcc; one that is missing is shown as failed.
The exit code is 1 if any cell failed or was wrong.

example:
  python3 experiments/peers/benchmark.py build/release/lib/libwarpeval.so gp.txt poly.txt \\
      --section cpu=64x1000000 --section tall
"""

import argparse
import os
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import own
from array_peer import per_operator_trials
from compiled_peer import compile_modules, compiled_trials
from cpu_peers import numexpr_trials, operon_trials
from library import BATCH_INTEGERS, JIT_DRIVER, BatchOptions, Evaluator, Library, Output, Precision
from measuring import Cell, Entry, Task, run_family
from table import SECTIONS, Line, Section, markdown
from workload import Entrant, Settings, Shape, Workload

F64, F32 = Precision.f64, Precision.f32
HOST, DEVICE, LOSS = Output.host, Output.device, Output.loss


def own_entries(variants: Sequence[tuple[str, BatchOptions]]) -> list[Entry]:
    def prepared(evaluator: Evaluator, options: BatchOptions | None = None) -> Entrant:
        return partial(own.prepared, evaluator, options or BatchOptions())

    cpu, interpreter, transpiler = Evaluator
    entries = [Entry("cpu", cpu.name, prepared(cpu), precision, [HOST]) for precision in Precision]
    for precision in Precision:
        for section, each in (("tall", interpreter), ("tall", transpiler), ("wide", interpreter)):
            entries.append(Entry(section, each.name, prepared(each), precision, [DEVICE, LOSS]))
    entries += [Entry("small", each.name, prepared(each), F64, [LOSS]) for each in Evaluator]
    entries.append(Entry("host", interpreter.name, prepared(interpreter), F64, [HOST]))
    for each in (cpu, interpreter):
        entries.append(Entry("one-shot", each.name, partial(own.one_shot, each), F64, [HOST]))
    for label, options in [("", BatchOptions()), *variants]:
        name = f"transpiler {label}".strip()
        entries.append(Entry("jit", name, partial(own.compiling, options), F64, [LOSS]))
        if label:
            entries.append(Entry("tall", name, prepared(transpiler, options), F64, [DEVICE]))
    return entries


def peer_entries() -> list[Entry]:
    peer = partial(Entry, peer=True)
    textbook = partial(own.compiling, BatchOptions(jit=JIT_DRIVER, expressions_per_module=1))
    return [
        peer("tall", "nvcc", compiled_trials, F64, [DEVICE]),
        peer("tall", "nvcc", compiled_trials, F32, [LOSS]),
        peer("tall", "nvcc", compiled_trials, F64, [LOSS], most_expressions=128),
        peer("tall", "nvcc", compiled_trials, F32, [DEVICE], most_expressions=128),
        peer("host", "nvcc and a plain copy", compiled_trials, F64, [HOST], most_expressions=64),
        peer("cpu", "numexpr", numexpr_trials, F64, [HOST]),
        peer("cpu", "pyoperon", operon_trials, F32, [HOST]),
        peer("tall", "CuPy", per_operator_trials, F64, [DEVICE], most_expressions=64),
        peer("jit", "transpiler, a driver module each", textbook, F64, [LOSS], most_expressions=4),
    ]


def section_argument(text: str) -> tuple[str, Section]:
    name, _, shape = text.partition("=")
    if name not in SECTIONS:
        raise argparse.ArgumentTypeError(f"the sections are {', '.join(SECTIONS)}")
    section = SECTIONS[name]
    return name, section._replace(shape=Shape(*map(int, shape.split("x")))) if shape else section


def variant_argument(text: str) -> tuple[str, BatchOptions]:
    values = {key: int(value) for key, value in (pair.split("=") for pair in text.split(","))}
    if not values.keys() <= set(BATCH_INTEGERS):
        raise argparse.ArgumentTypeError(f"the options are {', '.join(BATCH_INTEGERS)}")
    return text, BatchOptions(**values)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("library", help="the path of libwarpeval.so")
    add("sets", nargs="+", type=Path, help="host, one-shot and jit use only the first")
    add(
        "--section",
        action="append",
        type=section_argument,
        metavar="NAME[=EXPRESSIONSxROWS]",
        help=f"one of {', '.join(SECTIONS)}; may be repeated (default: all)",
    )
    add("--family", action="append", help="only entrants whose name starts with this word")
    add(
        "--variant",
        action="append",
        default=[],
        type=variant_argument,
        metavar="OPTION=N,...",
        help="also time the transpiler with these batch options, in tall and jit",
    )
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: every core")
    add("--timeout", type=float, default=3600, help="seconds for each family (default: 3600)")
    add("--kernel-cache", type=Path, default=Path("build/peers"), help="for nvcc's output")
    add("--compile-for", metavar="SM", help="only fill the kernel cache, for example for 90")
    return parser.parse_args()


def family_of(entry: Entry) -> str:
    return entry.name.split()[0].rstrip(",")


def sets_of(section: Section, sets: list[Path]) -> list[Path]:
    return sets[:1] if section.first_set_only else sets


def fill_kernel_cache(settings: Settings, entry: Entry, task: Task, architecture: str) -> None:
    if entry.entrant is compiled_trials:
        work = Workload.load(settings, task.path, task.shape)
        for output in entry.outputs:
            compile_modules(work, entry.precision, output, architecture)


def report(
    sections: dict[str, Section], sets: list[Path], entries: list[Entry], cells: list[Cell]
) -> bool:
    """Prints the tables. Returns whether every cell ran and agreed."""
    found = {(cell.entry, cell.output, cell.set_name): cell for cell in cells}
    complete = True
    for name, section in sections.items():
        set_names = [path.stem for path in sets_of(section, sets)]
        lines = [
            Line(entry, output, [found.get((index, output, each)) for each in set_names])
            for index, entry in enumerate(entries)
            if entry.section == name
            for output in entry.outputs
        ]
        lines.sort(key=lambda line: (line.entry.precision, line.output))
        if lines:
            print(markdown(name, section, set_names, lines))
        complete &= all(line.mean(section.unit) for line in lines)
    return complete


def main(further_entries: Sequence[Entry] = ()) -> int:
    """A script that has built another peer can pass it in."""
    arguments = parse_arguments()
    os.environ["CUDA_CACHE_DISABLE"] = "1"
    os.environ["NUMEXPR_MAX_THREADS"] = str(arguments.threads)
    # OpenMP would bind this thread to one core, and the peers' threads would inherit that.
    os.environ["OMP_PROC_BIND"] = "false"
    settings = Settings(Library(arguments.library), arguments.threads, arguments.kernel_cache)
    sections = dict(arguments.section or SECTIONS.items())
    entries = [
        entry
        for entry in (*own_entries(arguments.variant), *further_entries, *peer_entries())
        if entry.section in sections
        and family_of(entry) in (arguments.family or [family_of(entry)])
    ]
    families: dict[str, list[Task]] = {}
    for index, entry in enumerate(entries):
        section = sections[entry.section]
        shape = Shape(min(section.shape.expressions, entry.most_expressions), section.shape.rows)
        for path in sets_of(section, arguments.sets):
            families.setdefault(family_of(entry), []).append(Task(index, path, shape))

    if arguments.compile_for:
        for task in families.get("nvcc", []):
            fill_kernel_cache(settings, entries[task.entry], task, arguments.compile_for)
        return 0
    cells: list[Cell] = []
    try:
        for family, tasks in families.items():
            start = time.monotonic()
            for cell in run_family(settings, entries, tasks, arguments.timeout):
                cells.append(cell)  # noqa: PERF402 - an interrupt keeps the cells so far
            print(f"{family} took {time.monotonic() - start:.1f} s", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
    print(f"{settings.threads} threads\n")
    return 0 if report(sections, arguments.sets, entries, cells) else 1


if __name__ == "__main__":
    sys.exit(main())

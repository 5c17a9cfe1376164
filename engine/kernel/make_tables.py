"""Writes tables.h, the constants of exp, log and pow:

    python3 make_tables.py | clang-format --assume-filename=tables.h > tables.h

Polynomials are weighted least-squares fits on Chebyshev nodes, which is close to minimax.
Coefficients are rounded one at a time, lowest first, and the rest fitted again to make up for it.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from mpmath import mp, mpf

mp.prec = 200
Function = Callable[[mpf], mpf]


@dataclass(frozen=True)
class Format:
    digits: int  # of the significand
    word_digits: int  # stored significand bits in the high word
    table_bits: int
    exp2_degree: int
    log_degree: int
    log2_degree: int

    def rounded(self, x: mpf) -> mpf:
        with mp.workprec(self.digits):
            return +x

    def from_high_word(self, word: int) -> mpf:
        if self.digits == 24:
            return mpf(struct.unpack("f", struct.pack("I", word))[0])
        return mpf(struct.unpack("d", struct.pack("Q", word << 32))[0])

    def spell(self, x: mpf) -> str:
        digits, exponent = float(self.rounded(x)).hex().split("p")
        return f"{digits.rstrip('0')}p{exponent}{'f' if self.digits == 24 else ''}"


def fit(
    form: Format, target: Function, weight: Function, powers: range, low: mpf, high: mpf
) -> list[mpf]:
    nodes = [(low + high + (high - low) * mp.cospi((i + mpf(0.5)) / 64)) / 2 for i in range(64)]
    left = [target(r) for r in nodes]
    found = []
    for first in powers:
        basis = mp.matrix([[r**n * weight(r) for n in range(first, powers.stop)] for r in nodes])
        wanted = mp.matrix([value * weight(r) for r, value in zip(nodes, left, strict=True)])
        found.append(form.rounded(mp.lu_solve(basis.T * basis, basis.T * wanted)[0]))
        left = [value - found[-1] * r**first for r, value in zip(nodes, left, strict=True)]
    return found


def inverse(form: Format, low: mpf, high: mpf) -> mpf:
    """The c nearest 1/z for which z*c - 1 is exact for every z in [low, high)."""
    if low <= 1 < high:
        return mpf(1)
    exact = []
    for bits in range(2, 12):
        for c in (mp.floor(2**bits * 2 / (low + high)) + step for step in (0, 1)):
            reach = max(abs(z * c / 2**bits - 1) for z in (low, high))
            if reach * 2**bits <= (1 if high <= 1 else 2):
                exact.append((reach, c / 2**bits))
    return min(exact)[1]


def write(form: Format) -> None:
    size = 1 << form.table_bits
    width = 1 << (form.word_digits - form.table_bits)
    one = (127 if form.digits == 24 else 1023) << form.word_digits
    offset = one - width * (size * 9 // 16) - width * 15 // 32  # z is in about [0.7, 1.4)
    edges = [form.from_high_word(offset + i * width) for i in range(size + 1)]
    inverses = [inverse(form, edges[i], edges[i + 1]) for i in range(size)]
    reach = [z * c - 1 for i, c in enumerate(inverses) for z in edges[i : i + 2]]
    low, high = min(reach), max(reach)
    grid = 2 ** (form.digits - (8 if form.digits == 24 else 11))  # so that adding k is exact
    log2_high = [mp.nint(-mp.log(c, 2) * grid) / grid for c in inverses]
    powers = [mp.power(2, mpf(i) / size) for i in range(size)]
    # Less i in the bits where scaling by 2^(n / size) adds the low bits of n.
    biased = [(form.rounded(p) - mpf(i) / size) for i, p in enumerate(powers)]
    log2e = 1 / mp.ln2

    def row(values: list[mpf]) -> str:
        return "{" + ", ".join(form.spell(value) for value in values) + "}"

    tables = {
        "INVERSE": inverses,
        "LOG": [-mp.log(c) for c in inverses],
        "LOG2_HIGH": log2_high,
        "LOG2_LOW": [-mp.log(c, 2) - h for c, h in zip(inverses, log2_high, strict=True)],
        "EXP2": [b if b >= 1 else b / 2 + mpf(0.5) for b in biased],
        "EXP2_TAIL": [p / form.rounded(p) - 1 for p in powers],
    }
    half = mpf(1) / (2 * size)
    polynomials = {
        "EXP2": fit(
            form, lambda r: 2**r - 1, lambda r: 1, range(1, form.exp2_degree + 1), -half, half
        ),
        "LOG": fit(
            form,
            lambda r: mp.log1p(r) - r,
            lambda r: 1 / r,
            range(2, form.log_degree + 1),
            low,
            high,
        ),
        "LOG2": fit(
            form,
            lambda r: (mp.log1p(r) - r) * log2e,
            lambda r: 1 / r,
            range(2, form.log2_degree + 1),
            low,
            high,
        ),
    }
    print(f"#define TABLE_BITS {form.table_bits}")
    print(f"#define LOG_OFFSET {offset:#x} /* {float(low):.4f} <= r <= {float(high):.4f} */")
    print(f"#define LN2 {form.spell(mp.ln2)}")
    print(f"#define LOG2E_HIGH {form.spell(log2e)}")
    print(f"#define LOG2E_LOW {form.spell(log2e - form.rounded(log2e))}")
    for name, values in polynomials.items():
        print(f"#define {name}_COEFFICIENTS {row(values)}")
    print("#define TABLE_VALUES {" + ", ".join(row(values) for values in tables.values()) + "}")
    listed = list(tables.values())
    paired = [
        [entry for pair in zip(first, second, strict=True) for entry in pair]
        for first, second in zip(listed[::2], listed[1::2], strict=True)
    ]
    print("#define PAIRED_TABLE_VALUES {" + ", ".join(map(row, paired)) + "}")


def main() -> None:
    print("/* Written by make_tables.py. */\n#ifndef KERNEL_TABLES_H\n#define MATHS_TABLES_H\n")
    print("#if PRECISION == 64")
    write(Format(53, 20, table_bits=4, exp2_degree=6, log_degree=9, log2_degree=11))
    print("#else")
    write(Format(24, 23, table_bits=5, exp2_degree=2, log_degree=4, log2_degree=5))
    print("#endif\n\n#endif")


if __name__ == "__main__":
    main()

"""Data as people save it gives the clean file's result, or a message that names the cause."""

import gzip
from pathlib import Path

import h5py
import numpy as np
import pytest

ROWS = ["1.5,2", "-3,4.25"]

WITH_NAMES = {
    "clean": "a,b\n1.5,2\n-3,4.25\n",
    "no final newline": "a,b\n1.5,2\n-3,4.25",
    "BOM and CRLF": "\ufeffa,b\r\n1.5,2\r\n-3,4.25\r\n",
    "CR": "a,b\r1.5,2\r-3,4.25\r",
    "decimal commas": "a;b\n1,5;2\n-3;4,25\n",
    "quoted decimal commas": 'a,b\n"1,5",2\n-3,"4,25"\n',
    "semicolons": "a;b\n1.5;2\n-3;4.25\n",
    "Excel's hint": "sep=;\na;b\n1,5;2\n-3;4,25\n",
    "tabs": "a\tb\n1,5\t2\n-3\t4,25\n",
    "spaces": "   a    b\n 1.5 \t 2  \n  -3  4.25\n",
    "bars": "a|b\n1.5|2\n-3|4.25\n",
    "padding": "a, b\n1.5, 2\n-3 , 4.25\n",
    "quotes": '"a","b"\n"1.5","2"\n"-3","4.25"\n',
    "blank rows": "\na,b\n\n1.5,2\n,\n  \n-3,4.25\n\n",
    "title": "Pipe friction, run 2, March\na,b\n1.5,2\n-3,4.25\n",
    "padded title": "Pipe friction,\n,\na,b\n1.5,2\n-3,4.25\n",
    "title like a header": "Pipes, rough\n\na,b\n1.5,2\n-3,4.25\n",
    "comments": "# made 2024, by hand\na,b\n1.5,2\n# 1,2\n-3,4.25\n",
    "numpy": "# a b\n1.5e+00 2.0e+00\n-3.0e+00 4.25e+00\n",
    "pandas": ",a,b\n0,1.5,2\n1,-3,4.25\n",
    "margins": ",a,b,\n,1.5,2,\n,-3,4.25,\n",
    "text column": 'a,b,note\n1.5,2,"one, ""two""\nthree"\n-3,4.25,5" pipe; 3\n',
    "sparse column": "a,b,c\n1.5,2,\n-3,4.25,NA\n",
    "text with spaces": "a\tb\tnote\n1.5\t2\trun 1\n-3\t4.25\trun 2\n",
    "pandas, saved twice": ",Unnamed: 0,a,b\n0,0,1.5,2\n1,1,-3,4.25\n",
    "typeset": "a,b\n1.5\u00a0,2\n\u22123,4.25\n",
    "gzip": gzip.compress(b"a\tb\n1.5\t2\n-3\t4.25\n"),
    "gzip in two members": gzip.compress(b"a,b\n1.5,2\n") + gzip.compress(b"-3,4.25\n"),
}


@pytest.mark.parametrize("form", WITH_NAMES)
def test_forms_with_names(warpeval, form):
    assert warpeval.rows("a\nb", WITH_NAMES[form]) == ROWS
    assert warpeval.rows("x1\nx2", WITH_NAMES[form]) == ROWS


@pytest.mark.parametrize(
    "data",
    [
        "1.5,2\n-3,4.25\n",
        "1,5;2\n-3;4,25\n",
        "1,5 2\n-3 4,25\n",
        "\ufeff1.5\t2\n-3\t4.25\n",
        "Results\n1.5,2\n-3,4.25\n",
        "1.5,2,left\n-3,4.25,right\n",
    ],
)
def test_forms_without_names(warpeval, data):
    assert warpeval.rows("x1\nx2", data) == ROWS


def test_whole_numbers_between_commas_are_columns(warpeval):
    assert warpeval.rows("x1+x2", "1,2\n3,4\n") == ["3", "7"]


def test_one_column_and_no_rows(warpeval):
    assert warpeval.rows("2x", "speed\n1\nNaN\n-Inf\n") == ["2", "NaN", "-Inf"]
    assert warpeval.eval("a", "a,b\n").stdout == "line_1\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a,b\n1,2\n\n3,\n", "d.csv:4: row 2, column 2 (b): the cell is empty"),
        ("a,b\n1,2\n3,4x\n", "d.csv:3: row 2, column 2 (b): '4x' is not a number"),
        ("a,b\n#N/A,#N/A\n3,4\n", "d.csv:2: row 1, column 1 (a): '#N/A' is not a number"),
        ("a,b\nm,s\n3,4\n", "only one line may name the columns"),
        ("a,b\n1,2\n3,1e999\n", "'1e999' is not a number"),
        ("1,\n3,4\n", "d.csv:1: row 1, column 2: the cell is empty"),
        ("1,NA\n3,4\n5,6\n", "d.csv:1: row 1, column 2: 'NA' is not a number"),
        ("NA,NA\n3,4\n5,6\n", "d.csv:1: row 1, column 1: 'NA' is not a number"),
        ("1,x\n3,4\n5,6\n", "d.csv:1: the line has both text and numbers"),
        (gzip.compress(b"1,2\n" * 1000)[:-9], "damaged or cut short"),
        ("a,b\n1,2\n3\n5,6\n", "d.csv:3: row 2 ends before column 2"),
        ("a,b\n1,2\n3,4,5\n5,6\n", "d.csv:3: row 2 has 3 cells"),
        ("1\n3,4\n5,6\n", "d.csv:1: the line has 1 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "d.csv:1: the line has 2 cells, but the rows have 4"),
        ("a\n1,5\n2,5\n", "or the header of one with decimal commas"),
        ('a,b\n"1,234",2\n5,6\n', "'1,234' may have a decimal mark or a thousands separator"),
        ("a;b\n1.234;2,5\n5;6\n", "'1.234' may have a decimal mark or a thousands separator"),
        ("a;b\n1 234,5;2 345,6\n1 000,5;2 000,5\n", "'1 234,5' is not a number"),
        ('a,b\n1,2\n3,4\n5,"6\n7,8\n', "d.csv:4: a quote is never closed"),
        ("a\tb\n1 200\t2\n3 400\t4\n", "'1 200' is not a number"),
        ("a,b\n\nc,d\n", "d.csv:3: row 1, column 1 (a): 'c' is not a number"),
        ("", "holds no data"),
    ],
)
def test_bad_data(warpeval, data, message):
    assert message in warpeval.refusal("x1 + x2", data)


def test_a_bad_cell_is_found_far_down(warpeval):
    data = "a,b\n" + "1,2\n" * 100000 + "3,?\n"
    assert "d.csv:100002: row 100001, column 2" in warpeval.refusal("a", data, "--target", "b")


def test_columns_become_variables(warpeval):
    data = "a,y,b\n1,10,2\n"
    assert warpeval.rows("x2", data, "--target", "y") == ["1,64"]
    assert warpeval.rows("x2", data, "--target", "Y") == ["1,64"]
    assert warpeval.rows("x2", "1,10,2\n", "--target", "2") == ["1,64"]
    assert warpeval.rows("x1\nx2", data, "--columns", "b, a") == ["2,1"]
    assert warpeval.rows("x3\nx4", "1,2\n3,4\n", "--columns", "1,1,2,1") == ["2,1", "4,3"]
    assert "choose a, y, b, or a number" in warpeval.refusal("a", data, "--target", "z")
    assert "several columns" in warpeval.refusal("x1", "a,a\n1,2\n", "--target", "a")
    assert "are named a, y, b" in warpeval.refusal("c", data)
    assert "x7" in warpeval.refusal("x7", "1,2,3,4,5,6\n")


def test_a_column_whose_name_is_a_number(warpeval):
    data = "0,1,y\n1,2,5\n"
    assert "write name:1 or number:1" in warpeval.refusal("y", data, "--target", "1")
    assert warpeval.rows("y", data, "--target", "name:1") == ["1,9"]
    assert warpeval.rows("y", data, "--target", "number:1") == ["1,16"]
    assert warpeval.rows("y", data, "--target", "0") == ["1,16"]


def test_a_header_on_a_stated_line(warpeval):
    data = "run 7; 2024\n1,2,3\n# a,b\n1.5,2\n-3,4.25\n"
    assert "d.csv:2" in warpeval.refusal("a\nb", data)
    assert warpeval.rows("a\nb", data, "--header", "3") == ROWS
    assert "no header here" in warpeval.refusal("a", data, "--header", "9")


@pytest.mark.parametrize(
    "option", ["--header", "--footer", "--separator", "--decimal", "--encoding", "--naming"]
)
def test_a_mistyped_option_is_refused(warpeval, option):
    assert "'maybe'" in warpeval.refusal("x1", "1\n", option, "maybe")


@pytest.mark.parametrize("encoding", ["UTF-16", "UTF-16BE", "WINDOWS-1252"])
def test_a_stated_encoding(warpeval, encoding):
    data = ("µ;b\n" + "1,5;2\n" * 200000).encode(encoding)
    assert "d.csv:1: this is not UTF-8 text" in warpeval.refusal("µ", data)
    assert "--encoding" in warpeval.refusal("µ", data)
    assert warpeval.rows("µ", data, "--encoding", encoding, "--target", "b") == ["1,0.25"]
    text = "µ + b".encode(encoding)
    assert "--expression-encoding" in warpeval.refusal(text, "µ,b\n1,2\n")
    assert warpeval.rows(text, "µ,b\n1,2\n", "--expression-encoding", encoding) == ["3"]


def test_characters_cut_by_a_chunk_or_by_the_end(warpeval):
    data = ("a,b\n" + "1,€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€\n" * 50000).encode()
    assert warpeval.rows("0", data, "--encoding", "UTF-8", "--target", "a") == ["1,1"]
    assert "d.csv:50001: this is not" in warpeval.refusal("a", data[:-2], "--encoding", "UTF-8")


def test_rows_with_empty_cells_are_dropped_on_request(warpeval):
    data = "a,b,c,y\n1,2,,3\n,2,0,3\n4,NA,0,3\nNaN,1,0,3\n5,6,0,\n"
    assert "--skip-empty" in warpeval.refusal("a + b", data)
    result = warpeval.eval("a + b", data, "--skip-empty")
    assert result.stdout == "line_1\n3\nNaN\n11\n"
    assert "dropped 2 of 5 rows" in result.stderr
    assert warpeval.rows("b", data, "--skip-empty", "--target", "y") == ["1,2"]
    assert "'x' is not a number" in warpeval.refusal("a", "a,b\n,1\nx,2\n3,4\n", "--skip-empty")
    assert "every row" in warpeval.refusal("a", "a,b\n,1\n", "--skip-empty")


def test_bad_columns_are_capped(warpeval):
    names = [f"c{i}" for i in range(25)]
    data = "\n".join(",".join(row) for row in (names, "1" * 25, "2" * 25, "x" * 25))
    message = warpeval.refusal("+".join(names), data)
    assert message.count("is not a number") == 10 and "and 15 more columns" in message


@pytest.mark.parametrize("kind", ["<f8", ">f8", "<f4", ">i2", "<i8", "i1"])
@pytest.mark.parametrize("order", "CF")
def test_npy_matrices(warpeval, kind, order):
    np.save("d.npy", np.array([[1, 2, 3], [-4, 5, 6]], dtype=kind, order=order))
    assert warpeval.rows("x1\nx2\nx3", Path("d.npy")) == ["1,2,3", "-4,5,6"]


def test_other_npy_files(warpeval):
    np.save("vector.npy", [True, False])
    assert warpeval.rows("2x", Path("vector.npy")) == ["2", "0"]
    kind = np.dtype([("note", "U3"), ("a", ">f4"), ("day", "M8[D]"), ("b", "f8")], align=True)
    with gzip.open("records.npy.gz", "wb") as file:
        rows = np.array([("u", 1.5, 0, 2), ("v", -3, 1, 4.25)], dtype=kind)
        np.lib.format.write_array(file, rows, version=(2, 0))
    assert warpeval.rows("a\nb", Path("records.npy.gz")) == ROWS
    assert "column 3 does not hold numbers" in warpeval.refusal("day", Path("records.npy.gz"))
    for array, message in [
        (np.ones((2, 2, 2)), "not a vector or a matrix"),
        (np.array([{}]), "Python objects"),
        (np.ones(2, dtype=complex), "does not hold numbers"),
    ]:
        np.save("bad.npy", array)
        assert message in warpeval.refusal("x1", Path("bad.npy"))
    Path("bad.npy").write_bytes(Path("vector.npy").read_bytes()[:-1])
    assert "promises 2 rows" in warpeval.refusal("x1", Path("bad.npy"))
    Path("bad.npy").write_text("1,2\n")
    assert "not a .npy file" in warpeval.refusal("x1", Path("bad.npy"))


def test_data_from_a_pipe(warpeval):
    assert warpeval.rows("a\nb", Path("/dev/stdin"), input=WITH_NAMES["clean"]) == ROWS


def test_hdf5(warpeval):
    matrix = np.array([[1.5, 2], [-3, 4.25]])
    with h5py.File("d.h5", "w") as file:
        file["X"], file["y"] = matrix, [1, -3]
        file.create_dataset("packed/X", data=matrix.astype(">f4"), compression="gzip")
        file["named/c2"], file["named/c10"] = matrix.T
        file["records/all"] = np.rec.fromarrays([*matrix.T, [b"u", b"v"]], names="a,b,note")
    for name in ("d.h5", "d.h5:X", "d.h5:/packed/X", "d.h5:/named", "d.h5:/records"):
        assert warpeval.rows("x1\nx2", Path(name)) == ROWS
    assert warpeval.rows("x1", Path("d.h5"), "--target", "y") == ["1,0.125"]
    assert warpeval.rows("a\nb", Path("d.h5:/records/all")) == ROWS
    assert "column 3 does not hold numbers" in warpeval.refusal("note", Path("d.h5:/records"))


def test_bad_hdf5_gets_one_line(warpeval):
    with h5py.File("d.h5", "w") as file:
        file["two/train"] = file["two/test"] = np.ones((500, 2))
        file["cube/values"] = np.ones((2, 2, 2))
        file.create_dataset("vast/values", shape=(2**58, 2), chunks=(1, 2), dtype="f8")
    Path("cut.h5").write_bytes(Path("d.h5").read_bytes()[:3000])
    Path("text.h5").write_text("1,2\n")
    for name, message in {
        "cut.h5": "truncated",
        "text.h5": "not a readable HDF5 file",
        "absent.h5": "No such file",
        "d.h5": "found no vector or matrix",
        "d.h5:/none": "no dataset or group '/none'",
        "d.h5:/two": "do not make one table",
        "d.h5:/cube": "not a vector or a matrix",
        "d.h5:/vast": "not enough memory",
    }.items():
        (line,) = [
            line
            for line in warpeval.refusal("x1", Path(name)).splitlines()
            if "AddressSanitizer failed to allocate" not in line
        ]
        assert message in line

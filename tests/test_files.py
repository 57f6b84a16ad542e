import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from driving import ROOT

import dicelib as dl
from dicelib import views

THROWS = [(4, 6), (2, 2), (5, 1), (3, 6), (1, 4)]


def lines(template, heading="", throws=THROWS):
    rows = [template.format(a=a, b=b, i=i, s=a + b) for i, (a, b) in enumerate(throws, 1)]
    return "\n".join([heading] * bool(heading) + rows) + "\n"


def read(text, **options):
    rolls = dl.read_rolls(io.StringIO(text) if isinstance(text, str) else io.BytesIO(text), **options)
    return sorted(roll for roll, times in rolls.distribution(tuple).items() for _ in range(times))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


LAYOUTS = [
    ("{a},{b}", ""), ("{a},{b}", "Die 1,Die 2"), ("{a};{b}", "A;B"), ("{a}\t{b}", "Red\tBlue"),
    ("{i},{a},{b}", "Throw,Die 1,Die 2"), ("{i},{a},{b}", ""), ("{i},{a},{b}", ",d1,d2"), ("{i},{a},{b}", "Roll,A,B"),
    ("{i},{a},{b}", "Throw,1,2"), ("{i},{a},{b}", "Roll #,Roll 1,Roll 2"), ("{a},{b},{s}", ""),
    ("{i},{a},{b},{s}", ""), ("{a},{b},{s}", "Die 1,Die 2,Sum of dice"), ("{a},{b},{s}", "Die 1,Die 2,Score"),
    ("2027-01-0{i},Zoë,{a},{b},", "Date,Name,Die 1,Die 2,Notes"), ("1/{i}/27,Zoë,{a},{b},fell off", ""),
    ("3,{a},{b}", "Group,Würfel 1,Würfel 2"), ('"{a}, {b}"', ""), ("{a} {b}", ""), ("{a}-{b}", "Throw"),
    ('{i},"{a}, {b}"', "Throw,Dice"), ("{i};{a}, {b};{s}", ""), ("{i},{a} {b}", "No.,Roll"), ("{i} {a} {b}", ""),
    ("{a}.0,{b}.0", ""), ("{a}.000e+00,{b}E+00", ""), ("{a},0;{b},0", ""), (" {a} , {b} ,,", ""),
    ("{a},{b}\n,\n", "\nDie 1,Die 2"),
    ("{a},{b}", "Our throws\n\nDie 1,Die 2"), ("{a},{b}", "Our throws"), ("{a};{b}", "sep=;\nA;B"),
    ("{i},{a},{b}", "Class 7B, autumn 2027\nDice:,2\nThrow,Die 1,Die 2"), ("{i}: {a} {b}", ""), ("{a}, {b}", ""),
]  # fmt: skip


@pytest.mark.parametrize(("template", "heading"), LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_same_throws_however_they_are_saved(template, heading, encoding):
    assert read(lines(template, heading).replace("\n", "\r\n").encode(encoding)) == sorted(THROWS)


def test_workbooks(tmp_path):
    rows = [["Our throws"], [], ["When", "Throw", "Die 1", "Die 2"]]
    rows += [[datetime(2027, 1, i), i, float(a), str(b)] for i, (a, b) in enumerate(THROWS, 1)]
    assert read(workbook(Data=rows, Notes=[["Thrown by hand"]])) == sorted(THROWS)
    assert read(workbook(A=[[1, 1]], B=rows), sheet="B") == sorted(THROWS)


def test_what_was_left_out_is_shown_and_columns_overrides():
    text = lines("{i},{a},{b},{s}", "Throw,Die 1,Die 2,Sum") + "Total,15,19,34\n"
    rolls = dl.read_rolls(io.StringIO(text))
    assert rolls.columns == ["Die 1", "Die 2"] and rolls.left_out == ["'Throw'", "'Sum'", "row 7 (Total)"]
    assert read(text, columns=["die 2"]) == read(text, columns=3) == sorted((b,) for _, b in THROWS)


def test_single_dice_and_other_faces():
    assert read("Roll\n1\n2\n3\n") == read("1,0\n2,0\n3,0\n") == [(1,), (2,), (3,)]
    assert read("Die 1,Die 2\n1,4\n2,4\n3,4\n4,4\n") == [(i, 4) for i in (1, 2, 3, 4)]
    assert read("Name,a,b\nAl,CROWN,Hearts\nBo,♠,anchor\n") == [("crown", "heart"), ("spade", "anchor")]
    assert read("crown,club\n", faces=6) == [("crown", "club")]
    assert read("Crowns\nhead\n", faces=["CROWN", "Head"]) == [("CROWN",), ("Head",)]
    assert read("Fish crab\nPRAWN fish\n", faces=["fish", "crab", "prawn"]) == [
        ("fish", "crab"),
        ("prawn", "fish"),
    ]
    assert len(dl.read_rolls(io.StringIO("17,3\n8,19\n")).dice.faces) == 20


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ("Die 1,Die 2\n1,2\n5.6,3\n", {}, r"Row 3 has '5\.6'"),
        ("5.6,3\n1,2\n4,4\n", {}, r"Row 1 has '5\.6'"),
        ("x,3\n1,2\n4,4\n", {}, "Row 1 has 'x'"),
        ("4,2\n\n3\n4,4\n", {}, r"Row 3 \(3\) is short"),
        ("3\n4,2\n4,4\n", {}, r"Row 1 \(3\) is short"),
        ("4,2\n4,4\n3,1\n5\n", {}, "Row 4 .* is short"),
        ("4,2\n4,4\n3,1,5\n2,2\n", {}, "Row 3 has an extra value, '5'"),
        ("4-2\n4-4\n3-1-5\n", {}, "Row 3 has '3-1-5'"),
        ("4 6\n2 2\n5 x\n1 1\n", {}, "Row 3 has 'x'"),
        ("4,2\nx,y\n4,4\n", {}, "Row 2 has 'x'"),
        ("Title\nA,B\n3,2\n7,1\n", {"faces": 6}, "Row 4 has 7"),
        ("3,2\n" * 30 + "66,1\n", {}, "Row 31 has 66"),
        ("3,2\n" * 30 + "8,1\n", {}, "Row 31 has 8"),
        ("crown,heart\ncrwon,club\nclub,club\n", {}, "Row 2 has 'crwon'"),
        (workbook(A=[["Dice"], ["4 6"], [datetime(2027, 4, 6)], ["1 2"]]), {}, "Row 3 has the date"),
        ("Face;Count\n1;3\n2;5\n3;1\n", {}, "read_tally"),
        ("1,12\n2,9\n3,11\n4,8\n5,10\n6,10\n", {}, "read_tally"),
        ("Face,1,2,3\nCount,4,5,6\n", {}, "read_tally"),
        ("Die 1,Die 2,Luck\n3,2,5\n4,4,1\n", {}, r"3 \(Luck\).*columns="),
        ("1,4,6\n2,3,3\n", {}, "counts the throws.*columns="),
        ("15,4,6\n16,3,3\n15,1,2\n", {}, "same sort of die"),
        ("A,B\n3,2\n", {"columns": ["C"]}, "no column 'C'"),
        (workbook(A=[[1, 1]], B=[[2, 2]]), {}, "sheet="),
        ("", {}, "empty"),
        ("Die 1,Die 2\n", {}, "no numbers"),
        ('1,2\n"3,4\n', {}, "quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, "not a text file"),
        (b"PK\x03\x04 broken", {}, "damaged"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals_name_the_row_and_the_value(data, options, message):
    with pytest.raises(dl.DiceError, match=message):
        read(data, **options)


def test_missing_and_huge_files(tmp_path):
    with pytest.raises(dl.DiceError, match="no file called"):
        dl.read_rolls(tmp_path / "nothing.csv")
    (tmp_path / "big.csv").write_bytes(b"1,2\n" * 12_600_000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "big.csv", "xl/worksheets/sheet1.xml")
    for name in ("big.csv", "big.xlsx"):
        with pytest.raises(dl.DiceError, match="over 50 MB"):
            dl.read_rolls(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "Face;Count\n1;12\n2;1209\n3;0\n",
        "1,12\n2,1209\n3,0\n",
        "1 12\n2 1209\n3 0\n",
        "1: 12\n2: 1209\n3: 0\n",
        'My die\n\nFace,Count\n1,12.0\n2,"1,209"\n3,0\nTotal,1221\n',
        "Face;Count\n1;12\n2;1.209\n3;0\n;1221\n",
        "No.,Face,Count\n1,1,12\n2,2,1209\n3,3,0\n,Total,1221\n",
        ",Face,Count\n0,1,12\n1,2,1209\n2,3,0\n",
        "1,1,12\n2,2,1209\n3,3,0\n4,Total,1221\n",
        "Count,Face\n12,1\n1209,2\n0,3\n",
        "Number of sixes,Number of throws\n1,12\n2,1209\n3,0\n",
        "Total,Tally,Frequency,%\n1,|||,12,1%\n2,||,1209,99%\n3,,0,0%\n",
        "Face,1,2,3,Total\nCount,12,1209,0,1221\n",
    ],
)
def test_tallies(text):
    assert dl.read_tally(io.StringIO(text)) == {1: 12, 2: 1209, 3: 0}


def test_pooled_and_named_tallies_can_be_compared():
    for top in ("4+", "4 or more", "≥4"):
        tally = dl.read_tally(io.StringIO(f"Sum,Count\n2,10\n3,20\n{top},330\n"))
        assert tally["4+"] == 330 and dl.compare(dl.Dice(2).sums(), tally).chi_square == 0
    tally = dl.read_tally(io.StringIO("Pattern,Count\nPair,10\nNo Pair,50\n"))
    assert dl.compare(dl.Dice(2).patterns(), tally).chi_square == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Face,Count\n1,5\n2,5.6\n", r"Row 3 has the count '5\.6'"),
        ("Face,Count\n1,5\n2,\n3,4\n", "Row 3 has the count ''"),
        ("Face,Count\n1,5\n2,-1\n", "Row 3"),
        ("Face,Count\n#REF!,5\n2,1\n3,4\n", "Row 2 has '#REF!'"),
        ("Face,Count\n1,5\n2,5\nTotal,11\n", "add up to 10"),
        ("4,6\n2,2\n4,1\n", "read_rolls"),
        ("Face,Al,Bo\n1,5,6\n2,7,3\n3,4,4\n", "columns="),
    ],
)
def test_bad_tallies(text, message):
    with pytest.raises(dl.DiceError, match=message):
        dl.read_tally(io.StringIO(text))


def test_the_widget_reads_text_and_never_a_path():
    panel = views.OwnDice()

    def typed(text):
        panel.text.value = text
        panel.act(panel._typed)
        return panel.body.value + panel.problem.value

    assert "5 recorded throws" in typed(lines("{a} {b}"))
    assert "Chi-square" in typed((ROOT / "notebooks/data/simulated-tally.csv").read_text())
    assert panel.form.value == "a tally"
    assert "no numbers" in typed(str(ROOT / "notebooks/data/simulated-throws.csv")) and not panel.body.value
    assert "&lt;b&gt;" in typed("1,2\n<b>,3\n4,4")
    assert "in the Columns box" in typed("1,4,6\n2,3,3")

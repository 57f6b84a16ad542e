import io
import random
import re
import subprocess
import sys
import tracemalloc
import zipfile
from datetime import datetime

import openpyxl
import pytest

import dicelib as dl
from dicelib.throws.readings import readings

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
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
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
        ("4,2\n\n3\n4,4\n", {}, "Row 3 is short"),
        ("3\n4,2\n4,4\n", {}, "Row 1 is short"),
        ("4,2\n4,4\n3,1\n5\n", {}, "Row 4 is short"),
        ("4,2\n4,4\n3,1,5\n2,2\n", {}, "Row 3 has an extra value, '5'"),
        ("4-2\n4-4\n3-1-5\n", {}, "Row 3 has an extra value, '5'"),
        ("4 6\n2 2\n5 x\n1 1\n", {}, "Row 3 has 'x'"),
        ("4,2\nx,y\n4,4\n", {}, "Row 2 has 'x'"),
        ("Title\nA,B\n3,2\n7,1\n", {"faces": 6}, "Row 4 has 7"),
        ("3,2\n1,4\n" * 15 + "66,1\n", {}, "Row 31 has 66"),
        ("3,2\n1,4\n" * 15 + "8,1\n", {}, "Row 31 has 8"),
        ("crown,heart\ncrwon,club\nclub,club\n", {}, "Row 2 has 'crwon'"),
        (workbook(A=[["Dice"], ["4 6"], [datetime(2027, 4, 6)], ["1 2"]]), {}, "Row 3 has the date"),
        ("Face;Count\n1;3\n2;5\n3;1\n", {}, "read_tally"),
        ("1,12\n2,9\n3,11\n4,8\n5,10\n6,10\n", {}, "read_tally"),
        ("Face,1,2,3\nCount,4,5,6\n", {}, "read_tally"),
        ("Die 1,Die 2,Luck\n3,2,5\n4,4,1\n", {}, r"3 \(Luck\).*columns="),
        ("1,4,6\n2,3,3\n", {}, r"which columns hold the dice.*columns=\[2, 3\]"),
        ("15,4,6\n16,3,3\n15,1,2\n", {}, r"which columns hold the dice.*columns=\[2, 3\]"),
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


def ways(text, **options):
    """The readings of bytes, or of text in which ' / ' separates lines."""
    return readings(stream(text), **options)


def stream(text):
    return io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text.replace(" / ", "\n"))


def thrown(rows, dice=2, faces=6):
    dealer = random.Random(1)
    return [tuple(dealer.randint(1, faces) for _ in range(dice)) for _ in range(rows)]


COUNTS = {1: 8, 2: 7, 3: 9, 4: 6, 5: 5, 6: 25}
WORDS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def tally_lines(template, heading=""):
    rows = [template.format(face=face, word=WORDS[face - 1], count=count) for face, count in COUNTS.items()]
    return "\n".join([heading] * bool(heading) + rows)


@pytest.mark.parametrize(
    "text",
    [
        tally_lines("{face}, {count}", "Face, Total"),
        tally_lines("{word}, {count}"),
        tally_lines("{word} {count}"),
        tally_lines("{word}: {count}", "My die"),
        tally_lines("{face} - {count}"),
        tally_lines("{face}-{count}"),
        tally_lines("{face} = {count}") + "\nTotal = 60",
        tally_lines("{face} -,{count}"),
        tally_lines("{face}s,{count}"),
        tally_lines("{face} {count}", "Face Count"),
        tally_lines("{face},{count}"),
        tally_lines("{face},{count}", "Sixes,Count"),
        tally_lines("{face},{count},10,1", "Face,Rolled,Expected,Ways"),
        tally_lines("{count},{face}", "Count,Face") + "\n60,Total",
        tally_lines("{count},{face}", "Count,Face") + "\nTotal,60",
        tally_lines("{count},{face}", "Count,Face") + "\n60,",
        "```\n" + tally_lines("{face},{count}", "Face,Count") + "\n```",
        tally_lines("{face},{count}", "Face,Count\n-,-"),
        "1,2,3,4,5,6 / 8,7,9,6,5,25",
        "1 2 3 4 5 6 / 8 7 9 6 5 25",
        "My die / Face,1,2,3,4,5,6 / Red,8,7,9,6,5,25",
    ],
)
def test_a_plain_tally_has_one_reading(text):
    (reading,) = ways(text)
    assert reading.form == "tally" and list(reading.tallies.values()) == [COUNTS]
    assert dl.read_tally(stream(text)) == COUNTS
    with pytest.raises(dl.DiceError, match="read_tally"):
        dl.read_rolls(stream(text))


def test_named_tallies_and_tallies_side_by_side():
    (reading,) = ways("Result, Count / Doubles, 10 / not doubles, 50")
    assert reading.tallies == {"Count": {"doubles": 10, "not doubles": 50}}
    assert ways("six, 10 / not six, 50")[0].tallies == {"column 2": {"six": 10, "not six": 50}}
    assert ways("Heads,Tails / 12,8")[0].tallies == {"column 2": {"heads": 12, "tails": 8}}
    for text in ("Face,Red,Blue / 1,8,2 / 2,7,3 / 3,9,4", "Face,1,2,3 / Red,8,7,9 / Blue,2,3,4"):
        (reading,) = ways(text)
        assert reading.tallies == {"Red": {1: 8, 2: 7, 3: 9}, "Blue": {1: 2, 2: 3, 3: 4}}
        assert reading.describe() == "Read tallies of 24 and 9 from Face, Red and Blue; left out nothing."


@pytest.mark.parametrize("heading", ["Throw,Score", "Throw,Total"])
@pytest.mark.parametrize("rows", [11, 200])
def test_a_column_of_totals_is_read_as_it_stands(heading, rows):
    throws = thrown(rows)
    (reading,) = ways(lines("{i},{s}", heading, throws))
    assert reading.rolls == [(a + b,) for a, b in throws] and list(reading.row_numbers) == list(range(2, rows + 2))
    assert reading.left_out == ["'Throw'"]


def test_totals_are_not_taken_for_a_twelve_sided_die():
    text = lines("{i},{s}", "Throw,Score", thrown(200))
    with pytest.raises(dl.DiceError, match="may hold totals.*faces="):
        read(text)
    assert len(read(text, faces=range(2, 13))) == 200


def test_doubtful_data_have_several_readings_and_a_given_form_is_obeyed():
    small = "1,3 / 2,5 / 3,2 / 4,4 / 5,6 / 6,1"
    assert [reading.form for reading in ways(small)] == ["throws", "tally"]
    assert [reading.form for reading in ways(small, form="tally")] == ["tally"]
    assert {reading.form for reading in ways(tally_lines("{face},{count}", "Face,Total"), form="throws")} == {"throws"}
    assert [reading.form for reading in ways("1,8 / 2,7 / 4,6 / 5,15 / 6,25")][0] == "tally"
    for text in (tally_lines("{face},{count},9", "Number,Red,Blue"), ",1,2,3,4,5,6 / Red,8,7,9,6,5,25"):
        assert ways(text)[0].tallies["Red"] == COUNTS
    assert ways("3 4 / 4 2 / 5 6 / 6 1")[0].rolls == [(3, 4), (4, 2), (5, 6), (6, 1)]
    assert ways("Die,Result / 1,3 / 1,4 / 2,5 / 2,2")[0].columns == ["Result"]
    found = ways("Die 1,Die 2,Luck / 3,2,5 / 4,4,1")
    assert [reading.columns for reading in found] == [["Die 1", "Die 2"], ["Die 1", "Die 2", "Luck"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Side,Count / heads,1O / tails,12", "Row 2 has the count '1O'"),
        ("Result,Count / doubles,ten / not doubles,50", "Row 2 has the count 'ten'"),
        ("Result,Count / doubles, / not doubles,50", "Row 2 has the count ''"),
        ("Red,Blue / x,x / 3,4 / 5,2", "Row 2 has 'x'"),
        ("A,B / x,x / 3,4 / 5,2", "Row 2 has 'x'"),
        ("Roll / x / 3 / 5", "Row 2 has 'x'"),
        ("Face,Count / 1,5 / 2,6 / 3,", "Row 4 has the count ''"),
        ("Pattern,Count / one pair,5 / two pair,6 / full house,", "Row 4 has the count ''"),
        ("Face,Count / 1,1,010 / 2,990 / 3,985", "Row 2 .* Write it as 1010"),
        ("Face,Count / 1,1,110 / 2,1,200", "Row 2 .* Write it as 1110"),
        ("Face,1,2,3,4 / Count,8,x,9,7", "Column 3 has the count 'x'"),
        ("1 = 8 / 2 = 7 / 3 = / 4 = 9", "Row 3 has the count ''"),
        ("Face,Tally / 1,|||| / 2,||", "not tally marks"),
        ("Die 1,Die 2 / 1,2 / ,3 / 4,4", "Row 3 is short"),
    ],
)
def test_a_bad_row_is_named_and_never_dropped(text, message):
    with pytest.raises(dl.DiceError, match=message):
        ways(text)


def test_columns_that_are_not_dice_are_left_out_or_asked_about():
    throws = thrown(30)
    for heading in ("Die 1,Die 2,Larger die", "A,B,C"):
        text = "\n".join([heading, *(f"{a},{b},{max(a, b)}" for a, b in throws)])
        assert read(text) == sorted(throws)
    assert read(lines("{b},{a}", "Lesson,Score")) == sorted((a,) for a, _ in THROWS)
    assert read(lines("{b},{a},{b},{a},{b}", "Period,Pair,Week,A,B")) == sorted(THROWS)
    for heading in ("Blue,Wooden", "Smaller die,Larger die", "First number,Second number", "Score,Result"):
        assert read(lines("{a},{b}", heading)) == sorted(THROWS)
    sorted_first = "\n".join(["ExerciseAttempt,A,B", *(f"{i // 10 + 1},{a},{b}" for i, (a, b) in enumerate(throws))])
    assert [reading.columns for reading in ways(sorted_first)] == [["A", "B"], ["ExerciseAttempt", "A", "B"]]
    assert len(ways(lines("{b},{a}", "Bench,Score"))) == 2


def test_one_roll_on_each_row_with_the_die_and_the_roll_numbered():
    rolls = thrown(12, dice=1)
    text = "\n".join(["die_id,roll_num,result", *(f"{i % 2 + 1},{i // 2 + 1},{r}" for i, (r,) in enumerate(rolls))])
    (reading,) = ways(text)
    assert reading.rolls == rolls and reading.left_out == ["'die_id'", "'roll_num'"]


@pytest.mark.parametrize(("rows", "slip"), [(20, 11), (20, 8), (6, 11), (200, 20)])
def test_one_slip_does_not_make_a_larger_die(rows, slip):
    numbers = [roll for (roll,) in thrown(rows, dice=1)]
    numbers[3] = slip
    with pytest.raises(dl.DiceError, match=f"Row 4 has {slip}, but the faces are 1 to 6"):
        read("\n".join(map(str, numbers)))


@pytest.mark.parametrize("faces", [6, 8, 10, 12, 20])
def test_larger_dice_are_recognised(faces):
    assert len(dl.read_rolls(stream(lines("{a},{b}", "", thrown(40, faces=faces)))).dice.faces) == faces


def test_numbered_throws_of_large_dice_are_asked_about_only_if_they_could_be_a_tally():
    throws = [(17, 3), (8, 19), (12, 12), (20, 9), (1, 14), (15, 7)]
    assert read(lines("{i},{a},{b}", "", throws[:5])) == sorted(throws[:5])
    assert read(lines("{i},{a},{b}", "Throw,A,B", throws)) == sorted(throws)
    with pytest.raises(dl.DiceError, match="read_tally.*columns="):
        read(lines("{i},{a},{b}", "", throws))


def test_columns_of_unequal_length():
    text = "Red,Blue / 1,2 / 3,4 / 5, / 6,"
    assert ways(text, columns="Red")[0].rolls == [(1,), (3,), (5,), (6,)]
    (blue,) = ways(text, columns="Blue")
    assert blue.rolls == [(2,), (4,)] and blue.left_out == ["'Red'", "2 rows with nothing in 'Blue'"]


@pytest.mark.parametrize(
    ("reader", "text", "options"),
    [
        (dl.read_rolls, "Die 1,Die 2,Luck,Name / 3,2,5,Al / 4,4,1,Bo", {}),
        (dl.read_rolls, "1,4,6 / 2,3,3", {}),
        (dl.read_rolls, "15,4,6 / 16,3,3 / 15,1,2", {}),
        (dl.read_tally, "Face,Al,Bo,Notes / 1,5,6,x / 2,7,3,y / 3,4,4,z", {}),
    ],
)
def test_the_example_in_a_message_works(reader, text, options):
    with pytest.raises(dl.DiceError) as refusal:
        reader(stream(text), **options)
    example = [int(number) for number in re.search(r"columns=\[(.+?)\]", str(refusal.value))[1].split(",")]
    assert len(reader(stream(text), columns=example)) > 0


@pytest.mark.parametrize(
    "text",
    [
        "Face 1 2 3 4 5 6 / Count 7 11 7 12 9 14",
        "Face 1 2 3 4 5 6 / Count 7 11 7 12 9 14 / Total 60",
        "Face,1,2,3,4,5,6 / Count,7,11,7,12,9,14 / Total,60",
        "Face,1,2,3,4,5,6,Total / Count,7,11,7,12,9,14,60",
        "1 7 / 2 11 / 3 7 / 4 12 / 5 9 / 6 14 / Total 60",
        "Face,Count / 1,7 / 2,11 / 3,7 / 4,12 / 5,9 / 6,14 / Total 60",
        "Face;Count / 1;7 / 2;11 / 3;7 / 4;12 / 5;9 / 6;14 / Total: 60 throws",
    ],
)
def test_a_total_is_checked_however_it_is_written(text):
    assert dl.read_tally(stream(text)) == dict(enumerate([7, 11, 7, 12, 9, 14], 1))
    if "60" in text:
        with pytest.raises(dl.DiceError, match="given as 61.*add up to 60"):
            dl.read_tally(stream(text.replace("60", "61")))


def test_a_tally_on_each_pupils_row_is_not_taken_for_throws():
    text = "Name,1,2,3,4,5,6 / Al,5,3,8,4,6,4 / Bo,4,6,5,7,3,5 / Cy,6,5,4,5,5,5"
    assert dl.read_tally(stream(text), columns=["Name", "Bo"]) == dict(enumerate([4, 6, 5, 7, 3, 5], 1))
    assert list(ways(text)[0].tallies) == ["Al", "Bo", "Cy"]
    with pytest.raises(dl.DiceError, match="looks like a tally"):
        dl.read_rolls(stream(text))


@pytest.mark.parametrize("layout", ["{throw},,{tally}", "{tally},,{throw}"])
def test_throws_with_their_tally_beside_them(layout):
    throws = thrown(30, dice=1)
    counts = {face: throws.count((face,)) for face in range(1, 7)}
    beside = ["Face,Count", *(f"{face},{count}" for face, count in counts.items()), "Total,30", *[","] * 23]
    rows = zip(["Throw,Score", *(f"{i},{face}" for i, (face,) in enumerate(throws, 1))], beside, strict=True)
    text = "\n".join(layout.format(throw=throw, tally=tally) for throw, tally in rows)
    assert read(text) == sorted(throws) and dl.read_tally(stream(text)) == counts


def test_a_column_with_blanks_can_be_chosen():
    text = "Day,Set A,Set B\nMon,4 6,\nTue,,2 2\nWed,1 3,5 5\nThu,,6 1"
    assert read(text, columns="Set A") == [(1, 3), (4, 6)] and read(text, columns=3) == [(2, 2), (5, 5), (6, 1)]
    with pytest.raises(dl.DiceError, match="Row 2 is short.*choose one"):
        read(text)


def test_a_strict_open_xml_workbook():
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(A=THROWS))) as usual, zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            xml = usual.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for old, new in [
                (b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"),
                (b"schemas.openxmlformats.org/officeDocument/2006/rel", b"purl.oclc.org/ooxml/officeDocument/rel"),
            ]:
                xml = xml.replace(old, new)
            archive.writestr(name, xml)
    assert b"purl.oclc.org" in strict.getvalue() and read(strict.getvalue()) == sorted(THROWS)


def test_signs_in_utf_8_are_not_taken_for_another_encoding():
    assert dl.read_tally(stream("Sum,Count\n2,1\n≥3,3".encode())) == {2: 1, "3+": 3}
    assert read("⚀,⚁\n⚂,⚃\n⚅,⚀".encode()) == [(1, 2), (3, 4), (6, 1)]


def edited(data, change):
    book, file = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    change(book)
    book.save(file)
    return file.getvalue()


def test_a_hidden_sheet_never_wins_and_visible_ones_are_asked_about():
    data = workbook(Old=[[1, 1], [2, 2]], New=[["Die"], [3], [5]])
    with pytest.raises(dl.DiceError, match="'Old' and 'New'. Choose one with sheet="):
        ways(data)
    assert ways(data, sheet="New")[0].rolls == [(3,), (5,)]
    (reading,) = ways(edited(data, lambda book: setattr(book["Old"], "sheet_state", "hidden")))
    assert reading.rolls == [(3,), (5,)] and reading.left_out == ["the hidden sheet 'Old'"]


def test_a_filtered_workbook():
    def filtered(book):
        book["A"].auto_filter.ref = "A1:B6"
        book["A"].auto_filter.add_filter_column(0, ["4"])

    assert read(edited(workbook(A=[["Red", "Blue"], *THROWS]), filtered)) == sorted(THROWS)


def test_everything_left_out_is_said():
    text = "Our throws\n" + lines("{i},{a},{b}", "Throw,Red,Blue") + "Total,15,19\nThrown by hand\n"
    assert ways(text)[0].describe() == (
        "Read 5 throws, with 2 dice in each, from Red and Blue; "
        "left out 'Throw', row 1 (Our throws), row 8 (Total) and row 9 (Thrown by hand)."
    )
    assert dl.read_tally(stream("Face,Count,% / 1,5,50% / 2,5,50% / Total,10")).left_out == ["'%'", "row 4 (Total)"]


def test_a_large_file_takes_a_few_times_its_size_in_memory():
    data = lines("{i},{a},{b}", "Throw,Red,Blue", thrown(30_000)).encode()
    read("1,2")  # so that imports are not measured
    tracemalloc.start()
    rolls = dl.read_rolls(io.BytesIO(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(rolls) == 30_000 and peak < 8 * len(data)


def test_reading_needs_no_pandas_and_text_needs_no_openpyxl():
    program = (
        "import io, sys; import dicelib.classroom.class_list, dicelib as dl; "
        "dl.read_rolls(io.StringIO('1,2')); dl.read_tally(io.StringIO('1,2')); "
        "print([name for name in ('pandas', 'scipy', 'matplotlib', 'openpyxl') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"

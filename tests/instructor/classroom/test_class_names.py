"""Whose each file of a download is, by its name alone."""

import io

import pytest

from midway.assignments import load_assignment
from midway.base.errors import InputError
from midway.instructor.classroom.directory import Directory
from midway.instructor.classroom.sheet import cell_number
from midway.instructor.classroom.sites.moodle.status import timing
from midway.instructor.classroom.sites.reading import read_gradebook, sort_download
from midway.instructor.classroom.sites.site import Clues, Wanted
from midway.instructor.handins.history import Stamp
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity

ASSIGNMENT = load_assignment()


def claims(paths, known=(), **clues):
    """B stands for bidirectional.py."""
    files = [File(tuple(path.replace("/B", "/bidirectional.py").split("/")), io.BytesIO) for path in paths]
    submitters = [Identity(name, name, "") for name in known]
    return sort_download(files, "download", ASSIGNMENT, Clues(submitters, **clues)).attempts


@pytest.mark.parametrize(
    ("path", "name", "id", "file", "stamp"),
    [
        ("leeann_6_900_a.py", "leeann", "6", "a.py", Stamp(late=False)),
        ("leeann_LATE_6_900_a-1.py", "leeann", "6", "a-1.py", Stamp(late=True)),
        ("team_7_103_905_a.py", "team_7", "103", "a.py", Stamp(late=False)),
        ("wombats_2_LATE_104_906_hw_3_1_a.py", "wombats_2", "104", "hw_3_1_a.py", Stamp(late=True)),
        ("LATE_anon_xY3z_70_a.py", "anon", "xY3z", "a.py", Stamp(late=True)),
        ("ode_4_text.html", "ode", "4", "a text or link entry", Stamp(late=False)),
        ("Ann Lee_11_assignsubmission_file_/a.py", "Ann Lee", "11", "a.py", Stamp()),
        ("hw/Ann Lee_11_assignsubmission_file/a.py", "Ann Lee", "11", "a.py", Stamp()),
        ("Ann Lee_11_assignsubmission_file_a.py", "Ann Lee", "11", "a.py", Stamp()),
        ("Default group_assignsubmission_file/a.py", "Default group", "", "a.py", Stamp()),
        ("HW_3_alee_attempt_2026-10-01-08-00-00_a.py", "alee", "alee", "a.py", Stamp("2026-10-01T08:00:00")),
        ("HW1_bchen_poging_2026-10-07-12-00-00_a.py", "bchen", "bchen", "a.py", Stamp("2026-10-07T12:00:00")),
        ("7-99 - Bo Yu - Oct 1, 2026 1015 PM/a.py", "Bo Yu", "7", "a.py", Stamp("2026-10-01T22:15:00")),
        ("7-99 - Bo Yu-Li - 6 December 2024 2359 - a.py", "Bo Yu-Li", "7", "a.py", Stamp("2024-12-06T23:59:00")),
        (
            "1-2 - N0000011 - Ann Lee- 7 October, 2026 930 AM - a.py",
            "Ann Lee",
            "1",
            "a.py",
            Stamp("2026-10-07T09:30:00"),
        ),
        (
            "1-2 - 0000011 Ann Lee - Oct 7, 2026 930 AM - a - b.py",
            "Ann Lee",
            "1",
            "a - b.py",
            Stamp("2026-10-07T09:30:00"),
        ),
        ("7-99 - Bo Yu - 6 déc. 2024 0915 - a.py", "Bo Yu", "7", "a.py", Stamp(unread="6 déc. 2024 0915")),
        ("ann.py", "ann", "ann", "bidirectional.py", Stamp()),
        ("ann_challenge.py", "ann", "ann", "challenge.py", Stamp()),
        ("ann/mine.py", "ann", "ann", "mine.py", Stamp()),
    ],
)
def test_one_name(path, name, id, file, stamp):
    ((claim, files),) = claims([path]).items()
    assert (claim.submitter.name, claim.submitter.id, claim.stamp, files[0].name) == (name, id, stamp, file)


@pytest.mark.parametrize(
    ("paths", "clues", "submitters"),
    [
        ("ann/B bo/B", {}, "ann bo"),
        ("hw/ann/B hw/bo/B hw/index.html", {}, "ann bo"),
        ("hw/ann.py hw/bo.py", {}, "ann bo"),
        ("hw/sec1/jkim/B hw/Section_02/jkim/B", {}, "1/jkim 2/jkim"),
        ("ann/hw/B bo/hw/B", {}, "ann bo"),
        ("ann/B bo/code/B cy/mine/src/B", {}, "ann bo cy"),
        (" ".join(f"x/y/{name}/hw/B" for name in "abcdef"), {}, "a b c d e f"),
        (" ".join(f"hw_3_2026_fall/{name}.py" for name in "abcdef"), {}, "a b c d e f"),
        ("bidirectional.py challenge.py ann.py", {}, "ann"),
        ("sec1/hw-ann/B sec2/hw-ann/B sec2/hw-bo/B", {}, "1/hw-ann 2/hw-ann 2/hw-bo"),
        ("ann/starter/B", {}, "ann"),
        pytest.param(f"bo/B ann/{'a/' * 5000}B", {}, "ann bo", id="deep"),
        ("ann/v1/B ann/v2/B bo/B", {}, "ann bo"),
        ("ann/hw_3_1_final.py bo/B", {}, "ann bo"),
        ("ann/code/B ann/report.pdf", {"known": ["ann"]}, "ann"),
        ("late/ann/B late/zed/B", {"known": ["ann"]}, "ann zed"),
        ("lab27/hw3/B", {"known": ["lab27"]}, "lab27"),
        ("lab27/hw3/B ann/hw3/B", {"level": 1}, "ann lab27"),
        ("sec1/ann/B sec1/bo/B sec2/bo/B", {}, "1/ann 1/bo 2/bo"),
        ("sec1/jkim/B Section_02/jkim/B", {}, "1/jkim 2/jkim"),
        ("sec2/jkim/B", {"known": ["jkim"]}, "2/jkim"),
        ("mon/ann/B mon/bo/B fri/bo/B cy/B", {"level": 2}, "cy fri/bo mon/ann mon/bo"),
        ("mon/leeann_6_900_a.py fri/chenbo_4_901_a.py", {}, "4 6"),
        ("ann_2026_1_hw.py bo_2026_1_hw.py", {}, "ann_2026_1_hw bo_2026_1_hw"),
        ("ann_2026_1_hw.py bo_2026_2_hw.py", {"site": "folders"}, "ann_2026_1_hw bo_2026_2_hw"),
        ("leeann_6_900_a.py chenann_6_901_a.py", {"site": "canvas"}, "6"),
        ("leeann_6_900_a.py yu_8_902_hw_3_1_a.py roy_9_903_20261005_a.py", {}, "6 8 9"),
        ("Owls_2_assignsubmission_file/a.py Bo_2_assignsubmission_file/a.py", {}, "Bo Owls"),
        ("z1_Ann__assignsubmission_file/B z3_Cy__assignsubmission_file/B", {}, "z1_Ann z3_Cy"),
    ],
)
def test_who_is_in_a_download(paths, clues, submitters):
    assert (
        sorted({claim.submitter.key.partition(":")[2] for claim in claims(paths.split(), **clues)})
        == submitters.split()
    )


@pytest.mark.parametrize(
    ("paths", "clues", "remedy"),
    [
        ("lab27/hw3/B", {}, "--level 1"),
        ("lab27/hw3/B ann/B", {}, "--level 1"),
        ("lab27/hw3/B lab28/hw3/B", {}, "--level 1"),
        ("ann/code/B ann/report.pdf", {}, "if code is, give --level 2"),
        ("zed/v1/B zed/v2/B", {"known": ["ann"]}, "--level 1"),
        ("monday/ann/B friday/bo/B", {}, "if ann is, give --level 2"),
        ("hw/monday/ann/B hw/friday/bo/B", {}, "if ann is, give --level 3"),
        ("mon/ann/B mon/bo/B fri/cy/B", {}, "--level 2"),
        ("sec1/ann/B sec1/bo/B cy/B", {}, "--level 2"),
        ("ann_2026_1_hw.py bo_2026_2_hw.py", {}, "--site folders"),
        ("HW3/B HW3/bidirectional(1).py HW3/bidirectional(2).py", {}, "nothing says whose each is"),
        ("wombats_2_104_906_a.py", {}, "--gradebook"),
        ("e/submission_1/B e/submission_2/B e/submission_metadata.yml", {}, "Gradescope"),
    ],
)
def test_a_download_with_two_readings_is_refused(paths, clues, remedy):
    with pytest.raises(InputError, match=remedy):
        claims(paths.split(), **clues)


def test_the_gradebook_settles_a_reading(tmp_path):
    (tmp_path / "a.csv").write_text("Student,ID,SIS Login ID,HW (1)\nAnn Lee,104,lab27,\n")
    book = read_gradebook(tmp_path / "a.csv", Wanted("HW"))
    found = claims(["wombats_2_104_906_a.py", "lab27/hw3/B"], book=book)
    assert [claim.submitter.id for claim in found] == ["104", "lab27"]
    with pytest.raises(InputError, match=r"user 4 or 310\. Rename"):
        claims(["lab_4_310_7001_bidirectional.py"], book=book)


@pytest.mark.parametrize(
    ("status", "days"),
    [
        ("Submitted for grading", 0),
        ("Submitted for grading - 4 mins 2 secs late", 1),
        ("Submitted for grading - 23 hours 59 mins late", 1),
        ("Submitted for grading - 1 day late", 2),
        ("Submitted for grading - 2 days 3 hours late", 3),
        ("Submitted for grading - Extension granted until: 9 October 2026", 0),
        ("Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät -  - ", 2),
        ("Remis pour évaluation - En retard de 1 jour 2 heures", 2),
        ("Enviado para calificar - 1 día 2 horas después", 2),
        ("Submetido para avaliação - '1 dia 2 horas' atrasado", 2),
        ("Consegnato per la valutazione - 1 giorno 2 ore in ritardo", 2),
        ("No submission", None),
        ("Palautettu - 2 päivää myöhässä", None),
        ("Enviado - 1 dia 2 hores tard", None),
        ("", None),
    ],
)
def test_moodles_status(status, days):
    lateness = timing(status, "").lateness
    assert lateness.days == days and bool(lateness.doubt) == (days is None)


@pytest.mark.parametrize(
    ("text", "value"),
    [("50.00", 50), ("100,00", 100), ("1,000.00", 1000), ("1.000,5", 1000.5), ("1,000", None), ("EX", None)],
)
def test_a_gradebooks_numbers(text, value):
    assert cell_number(text) == value


PEOPLE = [
    ("ann", Identity("Lee, Ann", "6", "Canvas"), ["0041207", "alee@example.edu"]),
    ("bo", Identity("chenbo", "41207", "Canvas"), []),
    ("cy", Identity("Díaz, Cy", "5", "Canvas"), ["007"]),
]


@pytest.mark.parametrize(
    ("text", "who"),
    [("6,0", "ann"), ("ANN  LEE", "ann"), ("alee", "ann"), ("0041207", "ann"), ("Bo Chen", "bo"), ("7", "cy")],
)
def test_what_an_instructor_may_type_for_a_student(text, who):
    assert Directory(PEOPLE).find(text) == who


def test_a_number_that_has_lost_its_zeros_may_be_somebody_elses():
    with pytest.raises(InputError, match=r"ambiguous\. Write '6' for Lee, Ann .* or 'chenbo' for"):
        Directory(PEOPLE).find("41207")

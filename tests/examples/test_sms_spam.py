from fractions import Fraction

import pytest
from click.testing import CliRunner

from examples.sms_spam import as_rows, compare, main, read_messages, split, vocabulary


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_quotes_are_text_so_no_message_is_lost(data):
    labels = [y for _, y in read_messages(data / "SMSSpamCollection")]
    assert (len(labels), labels.count(+1)) == (5574, 747)


def test_the_attack_hurts_and_the_equilibrium_holds_better(data):
    training, held_out = split(read_messages(data / "SMSSpamCollection"))
    assert not {words for words, _ in training} & {words for words, _ in held_out}
    words = vocabulary(training, 8)
    seen, _ = compare(as_rows(training, words), as_rows(held_out, words), Fraction(3, 2))
    assert seen["naive Bayes, attacked"] < seen["naive Bayes, untouched"]
    assert seen["naive Bayes, attacked"] < seen["equilibrium"] < seen["best table, untouched"]
    assert seen["equilibrium, worst ties"] <= seen["equilibrium"]


def test_a_pattern_that_the_equilibrium_never_saw_is_left_to_naive_bayes():
    training = [((1, 0), +1), ((0, 1), +1)] * 50 + [((0, 0), -1)] * 50
    _, held_out = compare(training, [((1, 1), +1)], Fraction(1, 2))
    assert held_out["equilibrium"] == 1


def test_the_command_prints_the_table_and_draws_it(data, tmp_path):
    done = run(data / "SMSSpamCollection", "--words", 3, "--plot", tmp_path / "spam.png")
    assert done.exit_code == 0
    assert "held out (1,815 messages)" in done.output
    assert (tmp_path / "spam.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_as_a_spreadsheet_saves_it_reads_the_same(tmp_path):
    (tmp_path / "clean").write_bytes(b'ham\t"Hi there\nspam\tWin, now\n')
    (tmp_path / "saved").write_bytes(
        b'\xef\xbb\xbfSpam list\r\nlabel,text\r\nHam,"""Hi there"\r\n,\r\nSPAM,"Win, now"'
    )
    assert read_messages(tmp_path / "saved") == read_messages(tmp_path / "clean")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "does not exist"),
        (b"", "too few messages"),
        (b"ham\thello\nspma\twin\n", "line 2: expected ham or spam"),
        (b"hma\tsee you at noon\n", "line 1: expected ham or spam"),
        (b"ham\thello\t2011\n", "line 1: a tab in the text"),
        (b"spam\t\xa3100\n", "not UTF-8"),
    ],
)
def test_bad_input_gets_a_message(tmp_path, content, message):
    if content is not None:
        (tmp_path / "sms").write_bytes(content)
    done = run(tmp_path / "sms")
    assert done.exit_code == 2
    assert message in done.output

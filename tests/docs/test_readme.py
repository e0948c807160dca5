import re
import shlex
from pathlib import Path

import pytest

README = Path(__file__).parents[2] / "README.md"


@pytest.mark.slow
def test_the_front_page_shows_what_its_command_prints(cli):
    found = re.search(r"(?s)```console\n\$ learnlaws (.*?)\n(.*?)```", README.read_text("utf-8"))
    done = cli(*shlex.split(found[1]))
    assert (done.returncode, found[2] in done.stdout) == (1, True)

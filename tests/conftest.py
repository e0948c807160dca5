import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],  # a busy machine is not a failure
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which are not part of the repository."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("LEARNLAWS_DATA") or default)
    if not folder.is_dir():
        pytest.skip(f"no data at {folder}: set LEARNLAWS_DATA to the folder that holds it")
    return folder


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, default=1, help="seeds to try on real libraries")


def pytest_generate_tests(metafunc):
    if "each_seed" in metafunc.fixturenames:
        metafunc.parametrize("each_seed", range(metafunc.config.getoption("--seeds", 1)))


@pytest.fixture
def cli():
    """Run the installed command, as a user would."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("learnlaws"), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def reproduce():
    """Run a counterexample's code where learnlaws cannot be imported."""

    def run(counterexample):
        code = f"import sys; sys.modules['learnlaws'] = None\n{counterexample.reproduce}"
        return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    return run

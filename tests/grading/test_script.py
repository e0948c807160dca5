"""What a script calls, and whether it adds the ones. Nothing is run."""

import pytest

from learnlaws.verify.adapters.pocket.script import lacks_ones, used_by_scripts
from learnlaws.verify.subject.statements import read_source

TRAINERS = """
def pla(X, y):
    return fit(np.c_[np.ones(len(y)), X], y)
def pocket(X, y):
    return fit(X, y, np.ones(len(y)))
"""


def sources(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    return {path: read_source(path) for path in folder.iterdir()}


@pytest.mark.parametrize(
    "script",
    [
        "",
        "pla(X, y)",
        "pocket(np.hstack([np.ones((500, 1)), X]), y)",
        "X = np.insert(X, 0, 1, axis=1)\npocket(X, y)",
        "X = [[1.0] + row for row in X]\npocket(X, y)",
        "X = [(1, *row) for row in X]\npocket(X, y)",
        "X = [np.r_[1, row] for row in X]\npocket(X, y)",
        "for row in X:\n    row.append(1)\npocket(X, y)",
        "for n in range(500):\n    X[n][0] = 1\npocket(X, y)",
        "def pad(X): X.insert(0, 'x0', 1)\npad(X)\npocket(X, y)",
        "X['x0'] = 1\npocket(X, y)",
        "X = [('1 ' + line).split() for line in file]\npocket(X, y)",
        "pocket(sm.add_constant(X), y)",
        "from tools import load as read\ndef main():\n    pocket(*read())\nmain()",
        "import tools\npocket(*tools.load())",
        "def load():\n    x0 = np.ones((n, 1))\n    return np.append(x0, X, 1)\npocket(load(), y)",
        "X = np.ones((500, 5))\nX[:, 1:] = data\npocket(X, y)",
        "X = np.ones((500, 5))\nfor n, j in cells:\n    X[n][j + 1] = data[n][j]\npocket(X, y)",
        "X = np.zeros((500, 5))\nX[:, 0] = np.ones(500)\nX[:, 1:] = data\npocket(X, y)",
        "X['x0'] = np.ones(500)\npocket(X, y)",
        "X.insert(0, 'x0', np.ones(500))\npocket(X, y)",
        "X = np.array([np.ones_like(a), a, b]).T\npocket(X, y)",
        "X = np.c_[-np.ones(500), X]\npocket(X, y)",
        "b = np.mat(np.ones(500).reshape(-1, 1))\npocket(np.concatenate((b, X), axis=1), y)",
        "X = np.column_stack([np.ones(500)] + columns)\npocket(X, y)",
        "for row in X:\n    row.append(1)\n    y.append(-1)\npocket(X, y)",
        "X = np.zeros((500, 4))\nX[:] = data\npocket(np.c_[np.ones(500), X], y)",
        "one = np.ones(500)\npocket(np.insert(X, 0, values=one, axis=1), y)",
        "X = np.block([[np.ones((500, 1)), X]])\npocket(X, y)",
        "X = torch.cat((torch.ones(500, 1), X), 1)\npocket(X, y)",
        "for line in file:\n    x = [1]\n    x.extend(line)\n    X.append(x)\npocket(X, y)",
        "for line in file:\n    x = [1.0]\n    x += line\n    X.append(x)\npocket(X, y)",
        "X = np.column_stack(([1] * 500, X))\npocket(X, y)",
        "X = np.hstack(([[1] for _ in y], X))\npocket(X, y)",
        "X = np.c_[np.ones(9), X]\ny = np.ones(9)\ny[X[:, 1] < 0] = -1\npocket(X, y)",
    ],
)
def test_ones_are_seen_or_left_to_the_caller(script, tmp_path):
    found = sources(tmp_path, hw=TRAINERS + script, tools="def load(): return [1] + x, y")
    assert not lacks_ones(found, "pocket", ["pla", "pocket"])


@pytest.mark.parametrize(
    "script",
    [
        "pocket(X, y)",
        "def main():\n    pla(X, y)\n    pocket(X, y)\nmain()",
        "Z = np.c_[np.ones(500), X]\npocket(X, y)",
        "y[y > 0] = 1\ny = y.reshape((-1, 1))\npocket(X[:, 1], y)",
        "y = random.choices([-1, 1], k=X.shape[1])\npocket(X, y)",
        "X = np.concatenate((a, b), axis=1)\nfor n in range(1, 9):\n    pocket(X, y)",
        "def main():\n    plt.xlim([0, 1])\n    pocket(X, y)\nmain()",
        "def load(): return data[:, :-1], data[:, -1]\npocket(*load())",
        "w = np.ones(4)\npocket(X, y, w)",
        "pocket(X, y, weights=np.ones(500) / 500)",
        "y = np.ones(500)\ny[X[:, 0] < 0] = -1\npocket(np.c_[X, y])",
        "y = np.concatenate([np.ones(50), -np.ones(50)])\npocket(np.vstack([a, b]), y)",
        "y = np.hstack((np.ones(50), np.zeros(50)))\npocket(X, y)",
        "y = np.r_[np.ones(50), -1 * np.ones(50)]\npocket(X, y)",
        "y = -np.ones(500)\ny[X[:, 0] > 0] = 1\npocket(X, y)",
        "w = np.ones(4)\nw += y[0] * X[0]\npocket(X, y, w)",
        "y = np.append(np.ones(50), -np.ones(50), axis=0)\npocket(X, y)",
        "X = np.concatenate((a, b), 1)\npocket(X, y)",
        "for x in X:\n    y.append(1) if x[0] > 0 else y.append(-1)\npocket(X, y)",
        "X, y = draw(zip([1, -1], centres))\npocket(X, y)",
        "pocket(blocks[1], y)",
        "pocket(full_data[1], y)",
        "y = [1] * 50 + [-1] * 50\npocket(X, y)",
        "X = np.random.multivariate_normal(np.ones(2), np.eye(2), 50)\npocket(X, y)",
    ],
)
def test_a_script_that_adds_no_ones_is_noticed(script, tmp_path):
    found = sources(tmp_path, hw=TRAINERS + script, tools="def load(): return [1] + x, y")
    assert lacks_ones(found, "pocket", ["pla", "pocket"])


def test_a_function_is_used_through_others_and_from_another_file(tmp_path):
    script = "from hw import pla, pocket as train\ndef main(): train(X, y)\nmain()"
    used = used_by_scripts(sources(tmp_path, hw=TRAINERS, main=script))
    assert used & {"pla", "pocket"} == {"pocket"}

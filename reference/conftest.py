"""The doctests of `learnlaws.symbolic` need the extra `prove`."""

from importlib.util import find_spec

collect_ignore = [] if find_spec("z3") else ["learnlaws/symbolic"]

"""Includes run tool -> repo -> core -> simd, and no subfolders of src/ include each other in a circle.

Every subfolder is also on the map in docs/architecture.md.
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "src"
LAYERS = ("simd", "core", "repo", "tool")


def includes_in_tree():
    return [
        (str(path.relative_to(SOURCES)), included)
        for path in sorted(SOURCES.rglob("*.[ch]pp"))
        for included in re.findall(r'^\s*#\s*include\s*"(.+)"', path.read_text(), re.MULTILINE)
    ]


def siblings(source, included):
    """The two files or folders at which these paths part: core/crypto and core/base, for example."""
    ours, theirs = Path(source).parts, Path(included).parts
    depth = next(i for i, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b) + 1
    return "/".join(ours[:depth]), "/".join(theirs[:depth])


def problems(includes):
    uses = defaultdict(dict)
    for source, included in includes:
        layer, included_layer = source.split("/")[0], included.split("/")[0]
        if included_layer not in LAYERS or ".." in included:
            yield f"{source} includes {included}, which is not a path from src/"
        elif LAYERS.index(included_layer) > LAYERS.index(layer):
            yield f"{source} includes {included}, from a layer above it"
        else:
            user, used = siblings(source, included)
            uses[user][used] = f"{source} includes {included}"
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as circle:
        yield "a circle: " + "; ".join(uses[user][used] for used, user in pairwise(circle.args[1]))


def missing_from_map():
    page = (SOURCES.parent / "docs/architecture.md").read_text()
    folders = {str(path.parent.relative_to(SOURCES)) for path in SOURCES.glob("*/*/**/*.[ch]pp")}
    return [f"docs/architecture.md lacks {folder}" for folder in sorted(folders) if f"`{folder}`" not in page]


# The check itself finds each kind of fault.
assert any(problems([("core/a/x.cpp", "repo/b/y.hpp")]))
assert any(problems([("core/a/x.cpp", "y.hpp")]))
assert any(problems([("core/a/c/x.cpp", "core/b/y.hpp"), ("core/b/y.cpp", "core/a/d/z.hpp")]))

sys.exit("\n".join([*problems(includes_in_tree()), *missing_from_map()]) or 0)

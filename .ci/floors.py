"""Print each dependency, pinned to the oldest release that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
for dependency in project["dependencies"]:
    print(dependency.partition(",")[0].replace(">=", "=="))

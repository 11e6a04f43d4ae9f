"""Make a desktop bundle for this system, in dist/: python packaging/bundle.py"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def main(work: Path) -> None:
    venv.create(work / "venv", with_pip=True)
    python = work / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "pyinstaller", f"{HERE.parent}[team,unspaced]"], check=True
    )
    places = ["--distpath", DIST, "--workpath", work / "build"]
    subprocess.run(
        [python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "lexapp.spec"],
        cwd=work,
        check=True,
    )
    if sys.platform == "linux":
        for file in (HERE / "install.sh", HERE.parent / "resources" / "icon.svg", HERE.parent / "LICENSE"):
            shutil.copy(file, DIST / "lexapp")
        print(shutil.make_archive(str(DIST / "lexapp-linux"), "gztar", DIST, "lexapp"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

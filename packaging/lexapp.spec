# PyInstaller's recipe, run by bundle.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_submodules
from PySide6.QtGui import QImage

here = Path(SPECPATH)
icon = str(Path(workpath, "icon.png"))
QImage(str(here.parent / "resources" / "icon.svg")).scaled(256, 256).save(icon)

# lexapp imports most of its modules by name, when they are first needed.
data, binaries, modules = collect_data_files("lexapp"), [], collect_submodules("lexapp")
for package in ("chardet", "docx", "icu4py", "psycopg_binary"):
    more = collect_all(package)
    data, binaries, modules = data + more[0], binaries + more[1], modules + more[2]

found = Analysis([str(here / "launch.py")], datas=data, binaries=binaries, hiddenimports=modules, excludes=["tkinter"])
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="lexapp", icon=icon, console=sys.platform == "linux")
folder = COLLECT(program, found.binaries, found.datas, name="lexapp")
if sys.platform == "darwin":
    kinds = [{"CFBundleTypeName": "lexapp project", "CFBundleTypeExtensions": ["lexproject"], "CFBundleTypeRole": "Editor"}]
    BUNDLE(folder, name="lexapp.app", icon=icon, bundle_identifier="lexapp", info_plist={"CFBundleDocumentTypes": kinds})

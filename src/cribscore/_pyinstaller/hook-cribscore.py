"""What PyInstaller cannot see by following imports: the tables, and modules loaded by name."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# These import large libraries, so they are bundled only if the program itself imports them.
_LEFT_OUT = {"_columns", "_pyinstaller", "adapters", "batch", "expander", "vector"}

datas = collect_data_files("cribscore", includes=["**/*.bin"])
hiddenimports = collect_submodules("cribscore", lambda name: _LEFT_OUT.isdisjoint(name.split(".")))

import subprocess
import sys
import zipfile

from tests.process import ROOT


def test_the_wheel_holds_the_migrations_the_tables_and_the_font(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    wanted = [
        path
        for name in ("bot", "cogs")
        for path in (ROOT / name).rglob("*")
        if path.suffix in (".sql", ".toml", ".ttf")
    ]
    assert len(wanted) >= 7
    assert {path.relative_to(ROOT).as_posix() for path in wanted} <= packed

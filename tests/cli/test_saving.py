"""Files that commands write: whole or not at all."""

import resource
import stat

import pytest

from montecarlo_core import InputError
from montecarlo_core.common.files import write_file


def test_an_earlier_record_survives_a_write_that_fails(cli, tmp_path):
    (folder := tmp_path / "records").mkdir()
    (path := folder / "game.txt").write_text("the earlier game")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # as on a full disk
    try:
        result = cli("autoplay --strategy first --overwrite --record", str(path))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (result.code, "cannot write" in result.err) == (2, True)
    assert (path.read_text(), list(folder.iterdir())) == ("the earlier game", [path])


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (path := tmp_path / "game.txt").write_text("old")
    path.chmod(0o600)
    (link := tmp_path / "link.txt").symlink_to(path)
    write_file(link, "new", overwrite=True)
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
    assert link.is_symlink()


@pytest.mark.parametrize("name", ["no/folder.txt", "x" * 300, "zero\0byte", "."])
def test_a_name_that_cannot_be_written_gets_a_message(tmp_path, name):
    with pytest.raises(InputError, match="cannot write"):
        write_file(tmp_path / name, "text", overwrite=True)

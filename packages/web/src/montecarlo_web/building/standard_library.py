"""Which parts of Python's standard library go into a site."""

from collections.abc import Mapping

from montecarlo_web.building.files import Files

# The large parts that the game has little or no use for. A site carries only those of their
# modules that its trial imported. All the rest is carried, since it may be imported later.
_ON_DEMAND = """
    _pydatetime _pyio _pyrepl _sysconfigdata__emscripten_wasm32-emscripten argparse asyncio bdb cmd
    code compileall concurrent configparser cProfile ctypes doctest email encodings filecmp
    fileinput ftplib getopt getpass gettext gzip html http imaplib importlib logging mailbox
    mimetypes modulefinder multiprocessing netrc optparse pdb pickletools platform plistlib poplib
    profile pstats pyclbr pydoc runpy shelve smtplib socketserver stringprep symtable sysconfig
    tabnanny tarfile timeit tomllib trace tracemalloc unittest urllib uuid wave wsgiref xml xmlrpc
    zipapp zoneinfo
"""
_COMMON_ENCODINGS = ("ascii", "cp437", "latin_1", "utf_8_sig", "utf_16")  # zipfile uses cp437


def needed_part(library: Files, imported: Mapping[str, str | None]) -> Files:
    """`imported` has the modules that a trial of the game loaded, each with where it came from.

    Those that are "frozen" lie inside Python's own program.
    """
    wanted = {*imported, *(f"encodings.{name}" for name in _COMMON_ENCODINGS)}
    on_demand = _ON_DEMAND.split()

    def is_needed(path: str) -> bool:
        module = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        is_wanted = module in wanted or module.partition(".")[0] not in on_demand
        return is_wanted and imported.get(module) != "frozen"

    return {path: data for path, data in library.items() if is_needed(path)}

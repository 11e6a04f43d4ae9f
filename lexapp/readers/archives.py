"""The one way into zip files, which DOCX, ODT and XLSX files are too. Nothing is unpacked to disk."""

import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lexapp.errors import LexappError
from lexapp.messages import tr

MAX_MEMBERS = 500_000
# Text packs about 4 to 1, and markup 30 to 1. An archive over both limits was made to exhaust a computer.
MAX_RATIO = 200
ALWAYS_ALLOWED_BYTES = 64 << 20
MAX_PART_BYTES = 256 << 20
# What reading damaged packed data raises.
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError)


def open_zip(file: Path | IO[bytes], name: str = "") -> ZipFile:
    """Errors name `name`, or else the path. No member unpacks to more than the size checked here."""
    name = name or str(file)
    try:
        archive = ZipFile(file)
    except (*DAMAGE, ValueError) as error:
        raise damaged(name) from error
    members = archive.infolist()
    assert archive.fp
    try:
        if len(members) > MAX_MEMBERS:
            raise LexappError(
                tr(
                    "{name}: this holds more than {max_members:,} files. Unpack it first.",
                    name=name,
                    max_members=MAX_MEMBERS,
                )
            )
        check_ratio(name, sum(member.file_size for member in members), archive.fp.seek(0, 2))
    except LexappError:
        archive.close()
        raise
    return archive


def check_ratio(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * packed):
        raise LexappError(
            tr(
                "{name}: this unpacks to over {max_ratio} times its size, which no ordinary text does. "
                "If you trust it, unpack it first.",
                name=name,
                max_ratio=MAX_RATIO,
            )
        )


def open_member(archive: ZipFile, member: str, name: str) -> IO[bytes]:
    """Reading the result may raise any of DAMAGE."""
    try:
        info = archive.getinfo(member)
        if info.flag_bits & 1:
            raise LexappError(tr("{name}: this is protected by a password. Unpack it first.", name=name))
        # Python unpacks the other methods without a bound on memory.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise LexappError(tr("{name}: this is packed by an unusual method. Unpack it first.", name=name))
        return archive.open(info)
    except (*DAMAGE, KeyError, ValueError, OSError) as error:
        raise damaged(name) from error


def read_member(archive: ZipFile, member: str, name: str) -> bytes:
    with open_member(archive, member, name) as file:
        if archive.getinfo(member).file_size > MAX_PART_BYTES:
            raise too_large(name)
        try:
            return file.read()
        except DAMAGE as error:
            raise damaged(name) from error


def damaged(name: str) -> LexappError:
    return LexappError(tr("{name}: this file is damaged or incomplete. Copy or save it again.", name=name))


def too_large(name: str) -> LexappError:
    return LexappError(
        tr(
            "{name}: this is over {megabytes} MB, the most for its format. Split it up.",
            name=name,
            megabytes=MAX_PART_BYTES >> 20,
        )
    )

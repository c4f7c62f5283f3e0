"""Writes a zip with no dates in it, so that the same files always make the same bytes."""

import io
import zipfile
from collections.abc import Collection, Mapping


def zip_of(files: Mapping[str, bytes], executables: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if name in executables else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

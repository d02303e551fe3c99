"""Backups, checks and diagnoses as lines for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graphkb.output.terminal import columns, counted

if TYPE_CHECKING:
    from graphkb.service.doctor import Diagnosis
    from graphkb.store.backup import Backup
    from graphkb.store.checks import Check


def backup_lines(backup: "Backup") -> Iterator[str]:
    size = f"{backup.size / 1e6:,.1f} MB" if backup.size >= 1e5 else f"{backup.size:,} bytes"
    yield f"Backed up {backup.name} to {backup.file} ({size}): {_holdings(backup)}."


def restore_lines(backup: "Backup") -> Iterator[str]:
    yield f"Restored {backup.name}: {_holdings(backup)}."


def check_lines(check: "Check") -> Iterator[str]:
    rows = []
    for invariant in check.invariants:
        rows.append(
            (invariant.name, counted(invariant.faults, "fault") if invariant.faults else "ok")
        )
        rows += [("", example) for example in invariant.examples]
    yield from columns(rows)
    yield f"{check.name} is sound." if check.ok else f"{check.name} is damaged. {check.remedy}"


def diagnosis_lines(diagnosis: "Diagnosis") -> Iterator[str]:
    rows: list[tuple[str, str, str]] = []
    for finding in diagnosis.findings:
        rows.append((finding.subject, finding.status, finding.detail))
        if finding.remedy:
            rows.append(("", "", finding.remedy))
    yield from columns(rows)


def _holdings(backup: "Backup") -> str:
    return f"{counted(backup.documents, 'document')} and {counted(backup.revisions, 'revision')}"

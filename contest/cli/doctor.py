"""`contest doctor`: checks a laptop before the day."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.cli.common import JsonFlag, plain, print_json
from contest.cli.serve import PORTS
from contest.hosting import environment


def doctor(
    *,
    port: Annotated[int | None, Parameter(validator=PORTS)] = None,
    backups: Path | None = None,
    json: JsonFlag = False,
) -> int:
    """Check this machine before the day, and install Redis so that it starts with no internet.

    Exits 1 on a fault, and 0 if there are only warnings.

    Parameters
    ----------
    port
        The port that `contest serve` will listen on. Default: the one that it last used, or 8000.
    backups
        The folder that the backups will go to. Default: CONTEST_BACKUPS.
    """
    from contest.doctor import examine

    findings = []
    for finding in examine(port, environment.backup_folder(backups)):
        findings.append(finding)
        if not json:
            message = f"\n{'':20}".join(map(plain, finding.message.split("\n")))
            print(f"{finding.level:<8}{finding.check:<12}{message}", flush=True)
    is_ready = all(finding.level != "fault" for finding in findings)
    if json:
        print_json({"ready": is_ready, "findings": findings})
    else:
        print("This machine is ready." if is_ready else "Mend each fault before the day.")
    return 0 if is_ready else 1

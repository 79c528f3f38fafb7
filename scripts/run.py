"""Set up an environment in .venv if need be, and then play, serve, show the demo or test.

python3 scripts/run.py             plays in the terminal, or serves if DISCORD_TOKEN is set
python3 scripts/run.py demo        plays in a browser, as several users
python3 scripts/run.py test        runs the linters, the type checker and the tests
python3 scripts/run.py backup ...  passes anything else to `purser`
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-cache"])


def install(requirements: str) -> None:
    """Install the requirements in .venv, unless they, pyproject.toml and the project's path are all unchanged."""
    fingerprint = sha256((ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = ENVIRONMENT / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint.hexdigest():
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.run(
            [*pip, "-r", requirements, "-e", "."], cwd=ROOT, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr
        )
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the reason is above. Debian and Ubuntu need `apt install python3-venv` first.")
    stamp.write_text(fingerprint.hexdigest())


def main(arguments: list[str]) -> int:
    """Run the checks and tests, or else `purser` with these arguments, and return the exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whichever Python the user has)
        sys.exit("Purser needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("requirements-test.txt")
        checks = () if arguments[1:] else CHECKS  # so that one subject's tests take only seconds
        steps = [*checks, ["pytest", "-q", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]]
        return int(any(subprocess.call([str(PROGRAMS / program), *options], cwd=ROOT) for program, *options in steps))
    install("requirements-demo.txt" if arguments[:1] == ["demo"] else "requirements.txt")
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        arguments = ["serve" if os.environ.get("DISCORD_TOKEN") else "play", *arguments]
    command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that SIGTERM reaches the bot itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

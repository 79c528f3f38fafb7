"""Start the program."""

import gc


def main() -> None:
    """Collect garbage seldom, which makes loading the code quicker as well as serving, and run the subcommand."""
    gc.set_threshold(50_000, 1, 10)
    from bot import cli

    cli.main()


if __name__ == "__main__":
    main()

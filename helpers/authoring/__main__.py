"""Build and run the notebooks: `python -m authoring [NAME ...]`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from authoring.build import build, faults
from authoring.durations import timetable
from authoring.source import NOTEBOOKS, Source, SourceError, all_sources


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m authoring", description=__doc__)
    parser.add_argument("names", nargs="*", help="how the sources' names begin; all by default")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--check", action="store_true", help="only list the faults")
    instead.add_argument("--minutes", action="store_true", help="only print each section's minutes")
    options = parser.parse_args()
    sources = [one for one in all_sources() if one.name.startswith(tuple(options.names or [""]))]
    if not sources:
        parser.error(f"no such source in {NOTEBOOKS / 'source'}")
    try:
        if options.minutes:
            print(*(timetable(one, code) for one in sources for code in one.languages), sep="\n\n")
        elif options.check:
            found = [
                fault for one in sources for code in one.targets() for fault in faults(one, code)
            ]
            sys.exit("\n".join(dict.fromkeys(found)) or None)
        else:
            sys.exit(_build_all(sources))
    except SourceError as error:
        sys.exit(str(error))


def _build_all(sources: list[Source]) -> bool:
    """Whether any failed."""
    failed = False
    with ProcessPoolExecutor() as pool:
        jobs = {
            path: pool.submit(build, source, language, path)
            for source in sources
            for language, path in source.targets().items()
        }
        for path, job in jobs.items():
            try:
                print("written  " if job.result() else "unchanged", path.relative_to(NOTEBOOKS))
            except SourceError as error:
                failed = True
                print(error, file=sys.stderr)
    return failed


if __name__ == "__main__":
    main()

"""Build and run the notebooks: `python -m authoring [NAME ...]`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from authoring.build import build
from authoring.source import NOTEBOOKS, SourceError, all_sources


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m authoring", description=__doc__)
    parser.add_argument("names", nargs="*", help="how the sources' names begin; all by default")
    beginnings = tuple(parser.parse_args().names) or ("",)
    sources = [one for one in all_sources() if one.name.startswith(beginnings)]
    if not sources:
        parser.error(f"no such source in {NOTEBOOKS / 'source'}")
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
    sys.exit(failed)


if __name__ == "__main__":
    main()

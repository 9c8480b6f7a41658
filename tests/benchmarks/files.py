"""From a CSV file to the three averages, beside pandas with scikit-learn or PyCM.

    python tests/benchmarks/files.py [--scale]

`--scale` adds 10 million rows. Peak memory is measured in a fresh process, on Linux only.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pycm import ConfusionMatrix
from sklearn.metrics import precision_score
from timing import best, duration, print_table

import ihkam

AVERAGES = ("macro", "weighted", "micro")
MILLION = 1_000_000
NAMES = {
    "integer labels": np.arange(5),
    "Arabic labels": np.array(["رياضة", "اقتصاد", "سياسة", "ثقافة", "صحة"]),
}
KINDS = ["English labels", *NAMES, "id and text columns", "weights"]


def write(folder, kind, rows):
    random = np.random.default_rng(0)
    names = NAMES.get(kind, np.array(["cat", "dog", "bird", "horse", "fish"]))
    path = Path(folder) / f"{kind}.csv"
    for start in range(0, rows, MILLION):
        size = min(rows, MILLION)
        actual = random.integers(0, 5, size)
        predicted = np.where(random.random(size) < 0.7, actual, random.integers(0, 5, size))
        frame = pd.DataFrame({"actual": names[actual], "predicted": names[predicted]})
        if kind == "id and text columns":
            frame.insert(0, "id", range(start, start + size))
            frame.insert(1, "text", [f"a short text, number {n}" for n in frame["id"]])
        if kind == "weights":
            frame["weight"] = random.random(size).round(6)
        frame.to_csv(path, index=False, header=not start, mode="a" if start else "w")
    return path


def ours(path):
    weight = "weight" if path.stem == "weights" else None
    matrix = ihkam.read_predictions(path, weight=weight, progress=False)
    return [float(matrix.precision(average)) for average in AVERAGES]


def scikit_learn(path):
    frame = pd.read_csv(path)
    return [
        precision_score(
            frame["actual"],
            frame["predicted"],
            average=average,
            sample_weight=frame.get("weight"),
            zero_division=0,
        )
        for average in AVERAGES
    ]


def pycm(path):
    frame = pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="calamine")
    weights = frame["weight"].tolist() if "weight" in frame else None
    actual, predicted = frame["actual"].tolist(), frame["predicted"].tolist()
    matrix = ConfusionMatrix(actual, predicted, sample_weight=weights)
    return [matrix.PPV_Macro, matrix.weighted_average("PPV"), matrix.PPV_Micro]


def peak_memory(contender, path):
    """What the call adds to a process that has already imported every library."""
    if sys.platform != "linux":
        return "not measured"
    command = [sys.executable, __file__, "--memory", contender.__name__, str(path)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def print_peak_memory(contender, path):
    def kilobytes(field):
        return int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    import ihkam.objects.reading  # noqa: F401

    before = kilobytes("VmRSS:")
    contender(path)
    print(f"{(kilobytes('VmHWM:') - before) / 1000:.0f} MB")


def beside_peers(folder, kind, rows):
    path = write(folder, kind, rows)
    assert np.allclose(ours(path), pycm(path))
    # On a million text labels scikit-learn takes many times PyCM's time, so it runs once.
    [slow] = best(partial(scikit_learn, path), rounds=1 if rows == MILLION else 5)
    own, quick = best(partial(ours, path), partial(pycm, path))
    peer = pycm if quick < slow else scikit_learn
    memory = [peak_memory(one, path) if rows == MILLION else "" for one in (ours, peer)]
    times = map(duration, (own, slow, quick))
    return [kind, f"{rows:,}", *times, f"{min(slow, quick) / own:.1f}x", *memory]


def growth(folder, kind, rows):
    path = write(folder, kind, rows)
    [seconds] = best(partial(ours, path), rounds=3)
    size = f"{path.stat().st_size / MILLION:.0f} MB"
    return [kind, f"{rows:,}", size, duration(seconds), peak_memory(ours, path)]


def workbook(folder, rows):
    path = Path(folder) / "workbook.xlsx"
    pd.read_csv(write(folder, KINDS[0], rows)).to_excel(path, index=False)
    own, peer = best(partial(ours, path), partial(pycm, path), rounds=3)
    return [f"{rows:,}", duration(own), duration(peer), f"{peer / own:.1f}x"]


def main():
    cases = [(kind, MILLION) for kind in KINDS] + [(KINDS[0], rows) for rows in (10, 10_000)]
    header = ["file", "rows", "ihkam", "pandas + scikit-learn", "pandas + PyCM", "speed-up"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            "From a CSV file to the three averages",
            [*header, "ihkam's memory", "faster peer's memory"],
            (beside_peers(folder, *case) for case in cases),
        )
        print_table(
            "From an xlsx file to the three averages",
            ["rows", "ihkam", "pandas with calamine + PyCM", "speed-up"],
            (workbook(folder, rows) for rows in (100, 200_000)),
        )
        if "--scale" in sys.argv:
            print_table(
                "Growth with the number of rows",
                ["file", "rows", "size", "time", "peak memory"],
                (growth(folder, KINDS[0], rows) for rows in (MILLION, 10 * MILLION)),
            )


if __name__ == "__main__":
    if "--memory" in sys.argv:
        print_peak_memory(globals()[sys.argv[2]], Path(sys.argv[3]))
    else:
        main()

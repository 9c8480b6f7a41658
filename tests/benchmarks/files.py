"""From a file to the three averages, beside pandas with PyCM, which is the fastest peer.

    python tests/benchmarks/files.py [--scale]

`--scale` adds 10 million rows. Peak memory is measured in a fresh process, on Linux only.
"""

import csv
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pycm import ConfusionMatrix
from timing import best, duration, print_table

import ihkam

AVERAGES = ("macro", "weighted", "micro")
MILLION = 1_000_000
ENGLISH = np.array(["cat", "dog", "bird", "horse", "fish"])
ARABIC = np.array(["رياضة", "اقتصاد", "سياسة", "ثقافة", "صحة"])
TWEET = 'قال لي صديقي "إن المباراة كانت رائعة"، لكنني لم أشاهد منها إلا الشوط الأول,{}رقم {}'


def with_tweets(every):
    def added(frame):
        texts = [TWEET.format(" " if n % every else "\n", n) for n in range(len(frame))]
        return frame.assign(text=texts)[["text", "actual", "predicted"]]

    return added


def with_ids(frame):
    return frame.assign(id=frame.index, text=[f"a short text, number {n}" for n in frame.index])


def with_weights(frame):
    return frame.assign(weight=np.random.default_rng(1).random(len(frame)).round(6))


def with_features(frame):
    return frame.join(pd.DataFrame(np.random.default_rng(1).random((len(frame), 20)).round(3)))


# The classes, the number of rows, the other columns, and how the file is saved.
SHAPES = {
    "English labels": (ENGLISH, MILLION, None, {}),
    "integer labels": (np.arange(5), MILLION, None, {}),
    "Arabic labels": (ARABIC, MILLION, None, {}),
    "200 classes": (np.char.add("class ", np.arange(200).astype(str)), 300_000, None, {}),
    "Windows-1256, CRLF": (ARABIC, 300_000, None, {"encoding": "cp1256", "lineterminator": "\r\n"}),
    "UTF-16, tabs": (ARABIC, 300_000, None, {"encoding": "utf-16", "sep": "\t"}),
    "every cell quoted": (ENGLISH, 300_000, None, {"quoting": csv.QUOTE_ALL}),
    "every other line empty": (ENGLISH, 300_000, None, {"lineterminator": "\r\r\n"}),
    "id and text columns": (ENGLISH, 300_000, with_ids, {}),
    "weights": (ENGLISH, 300_000, with_weights, {}),
    "20 more columns of numbers": (ENGLISH, 100_000, with_features, {}),
    "Arabic text, 1 in 1,000 on two lines": (ARABIC, 100_000, with_tweets(1000), {}),
    "Arabic text, 1 in 3 on two lines": (ARABIC, 100_000, with_tweets(3), {}),
}


def write(folder, shape, rows, suffix=".csv"):
    names, _, widen, saving = SHAPES[shape]
    random, path = np.random.default_rng(0), Path(folder) / f"predictions{suffix}"
    actual, other = random.integers(0, len(names), (2, rows))
    predicted = np.where(random.random(rows) < 0.7, actual, other)
    frame = pd.DataFrame({"actual": names[actual], "predicted": names[predicted]})
    save = getattr(widen(frame) if widen else frame, "to_csv" if suffix == ".csv" else "to_excel")
    save(path, index=False, **saving)
    return path


def ours(path, shape):
    weight = "weight" if shape == "weights" else None
    matrix = ihkam.read_predictions(path, weight=weight, progress=False)
    return [float(matrix.precision(average)) for average in AVERAGES]


def pycm(path, shape):
    told = {key: value for key, value in SHAPES[shape][3].items() if key in ("encoding", "sep")}
    is_text = path.suffix == ".csv"
    frame = pd.read_csv(path, **told) if is_text else pd.read_excel(path, engine="calamine")
    weights = frame["weight"].tolist() if "weight" in frame else None
    actual, predicted = frame["actual"].tolist(), frame["predicted"].tolist()
    matrix = ConfusionMatrix(actual, predicted, sample_weight=weights)
    return [matrix.PPV_Macro, matrix.weighted_average("PPV"), matrix.PPV_Micro]


def peak_memory(contender, path, shape):
    """What the call adds to a process that has already imported every library."""
    if sys.platform != "linux":
        return "not measured"
    command = [sys.executable, __file__, "--memory", contender.__name__, str(path), shape]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def print_peak_memory(contender, path, shape):
    def kilobytes(field):
        return int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    ihkam.read_predictions("actual,predicted\na,a\n")
    before = kilobytes("VmRSS:")
    contender(path, shape)
    print(f"{(kilobytes('VmHWM:') - before) / 1000:.0f} MB")


def beside_the_peer(folder, shape, rows, suffix=".csv"):
    path = write(folder, shape, rows, suffix)
    assert np.allclose(ours(path, shape), pycm(path, shape))
    own, peer = best(partial(ours, path, shape), partial(pycm, path, shape), rounds=3)
    return [shape, f"{rows:,}", duration(own), duration(peer), f"{peer / own:.1f}x"]


def growth(folder, shape, rows):
    path = write(folder, shape, rows)
    [seconds] = best(partial(ours, path, shape), rounds=1)
    memory = [peak_memory(contender, path, shape) for contender in (ours, pycm)]
    size = f"{path.stat().st_size / MILLION:.0f} MB"
    return [shape, f"{rows:,}", size, duration(seconds), *memory]


def main():
    warnings.simplefilter("ignore")
    english, *_, tweets = SHAPES
    header = ["file", "rows", "ihkam", "pandas + PyCM", "speed-up"]
    cases = [(shape, rows) for shape, (_, rows, _, _) in SHAPES.items()]
    cases += [(shape, rows) for shape in (english, tweets) for rows in (10, 300, 10_000)]
    sizes = [(english, MILLION), (tweets, 100_000), (tweets, 400_000)]
    sizes += [(english, 10 * MILLION)] if "--scale" in sys.argv else []
    with tempfile.TemporaryDirectory() as folder:
        print_table("CSV", header, (beside_the_peer(folder, *case) for case in cases))
        workbooks = (beside_the_peer(folder, english, rows, ".xlsx") for rows in (100, 50_000))
        print_table("xlsx, which both read with calamine", header, workbooks)
        print_table(
            "Growth with the number of rows",
            ["file", "rows", "size", "time", "ihkam's peak memory", "the peer's"],
            (growth(folder, *case) for case in sorted(sizes)),
        )


if __name__ == "__main__":
    if "--memory" in sys.argv:
        print_peak_memory(globals()[sys.argv[2]], Path(sys.argv[3]), sys.argv[4])
    else:
        main()

"""A fresh Python process, from its start to a first macro precision."""

import subprocess
import sys
from functools import partial

from timing import best, duration, print_table

LABELS = "list('AAAAAABBBC'), list('AAABBBBBCC')"
PROGRAMS = {
    "ihkam": f"import ihkam; ihkam.ConfusionMatrix.from_labels({LABELS}).precision('macro')",
    "scikit-learn": f"import sklearn.metrics as m; m.precision_score({LABELS}, average='macro')",
    "importing NumPy alone": "import numpy",
}

if __name__ == "__main__":
    runs = [
        partial(subprocess.run, [sys.executable, "-c", program], check=True)
        for program in PROGRAMS.values()
    ]
    seconds = dict(zip(PROGRAMS, best(*runs), strict=True))
    rows = [
        [name, duration(taken), f"{taken / seconds['scikit-learn']:.2f}"]
        for name, taken in seconds.items()
    ]
    print_table("Import and first score", ["program", "time", "share of scikit-learn's"], rows)

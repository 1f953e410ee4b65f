"""The time and memory of `corpus add` in each format, for the English-French pairs and for ten times as many.

python benchmarks/readers.py DATA [FORMAT...]
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from common import pairs_of
from reader_samples import FORMATS, sample


def write(data, format, times, folder):
    pairs = pairs_of(data, "fr")
    name, content = sample(format, [(f"{'Oh ' * turn}{en}", fr) for turn in range(times) for en, fr in pairs])
    Path(folder, name).write_bytes(content)
    return Path(folder, name)


def measure(data, format, times):
    """Seconds of processor time, and the peak of memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as pool:  # a child starts with its parent's peak, so the parent stays small
            path = pool.submit(write, data, format, times, folder).result()
        command, settings = [sys.executable, "-m", "paradigmata", "corpus"], os.environ | {"PARADIGMATA_HOME": folder}
        subprocess.run([*command, "list"], env=settings, check=True, capture_output=True)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        _, status, usage = os.wait4(subprocess.Popen([*command, "add", "a", path], env=settings, **quiet).pid, 0)
        if status:
            sys.exit(f"The import of {format} failed.")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    data, *formats = sys.argv[1:]
    baseline, _ = measure(data, "tsv", 1)
    print(f"TSV takes {baseline:.1f} s.\nformat\ttime / TSV's\ttime at 10× / at 1×\tMB at 1×\tMB at 10×")
    for format in formats or FORMATS:
        (time, memory), (longer, more) = (measure(data, format, times) for times in (1, 10))
        print(f"{format}\t{time / baseline:.1f}\t{longer / time:.1f}\t{memory:.0f}\t{more:.0f}", flush=True)

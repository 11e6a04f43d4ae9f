"""Reading speed and memory: python -m tests.benchmarks.text LANGUAGE FILE_OR_FOLDER"""

import resource
import sys
import time
from pathlib import Path

from lexapp.readers import read_texts
from lexapp.text import Profile


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    profile, path = Profile.for_language(sys.argv[1]), Path(sys.argv[2])
    started = time.process_time()
    tokens = sum(len(batch.space_after) for batch in read_texts([path], profile))
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{path.name}: {tokens:,} tokens, {seconds:.1f} CPU seconds, {peak} MB at most")


if __name__ == "__main__":
    main()

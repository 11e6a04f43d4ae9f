"""The corpus engine beside IMS Corpus Workbench, on a vertical file from ../shared/tools/make_corpus.py.

python -m tests.benchmarks.corpus big.vrt WORK_FOLDER [--cwb FOLDER_OF_ITS_PROGRAMS]
"""

import argparse
import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from lexapp.corpus import Corpus
from lexapp.project.corpora.encrypting import encrypt

TOOLS = Path(__file__).parents[3] / "shared" / "tools"
PASSWORD = "a benchmark's password"

BUILD = """
import json, resource, sys, time
started = time.perf_counter()
from pathlib import Path
from lexapp.project.corpora.building import build
from lexapp.text import Profile
build([Path(sys.argv[1])], Path(sys.argv[2]), Profile.for_language("en"), tagger=None)
print(json.dumps([time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024]))
"""
OPEN = """
import json, sys, time
from lexapp.corpus import Corpus
started = time.perf_counter()
corpus = Corpus.open(sys.argv[1], sys.argv[2])
opened = time.perf_counter()
corpus.search("the").lines(0, 50)
print(json.dumps([opened - started, time.perf_counter() - opened]))
"""


def in_new_process(program, *arguments):
    return json.loads(subprocess.check_output([sys.executable, "-c", program, *map(str, arguments)]))


def seconds(work):
    """The best of three, as the peer is timed."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def workloads(corpus, queries):
    """Each does all that CQP does: both position arrays are made, and the first rows of a table."""

    def positions(hits):
        return hits.starts, hits.ends

    def search(query):
        return positions(corpus.search(query, "cql"))

    the = corpus.search(queries["frequent word"], "cql")
    return {name: partial(search, query) for name, query in queries.items()} | {
        "sort L1 L2 L3": lambda: positions(the.sorted("L1", "L2", "L3")),
        "sort R1 R2 R3": lambda: positions(the.sorted("R1", "R2", "R3")),
        "frequencies R1": lambda: the.frequencies("R1")[:100],
        "sample 100": lambda: positions(the.sample(100, seed=1)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vertical", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--cwb", type=Path, help="the folder of cqp, cwb-encode and cwb-makeall")
    arguments = parser.parse_args()
    sys.path.insert(0, str(TOOLS))
    from cqp_peer import OPERATIONS, QUERIES, Cqp

    work = arguments.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    plain, encrypted = work / "plain.lexcorpus", work / "encrypted.lexcorpus"
    build_seconds, peak = in_new_process(BUILD, arguments.vertical, plain)
    cqp = arguments.cwb and Cqp(arguments.cwb.resolve(), arguments.vertical.resolve(), work)
    encrypted.write_bytes(plain.read_bytes())
    encrypt(encrypted, PASSWORD)
    corpora = Corpus.open(plain), Corpus.open(encrypted, PASSWORD)
    tokens = corpora[0].token_count
    size = plain.stat().st_size / tokens
    print(
        f"{tokens:,} tokens: built in {build_seconds:.1f} s and {peak / 1e9:.2f} GB; {size:.2f} bytes a token"
    )
    if cqp:
        ratio, size = cqp.build_seconds / build_seconds, cqp.index_bytes / tokens
        print(f"CWB: built in {cqp.build_seconds:.1f} s ({ratio:.1f}×); {size:.1f} bytes a token")
        cqp.ask(f"B = {QUERIES['frequent word']}")
    for path in (plain, encrypted):
        opening, first = in_new_process(OPEN, path, PASSWORD)
        print(f"{path.stem}: opened in {opening:.3f} s; first search and 50 lines in {first:.3f} s")

    print("\n| | Hits | CQP, ms | Plain, ms | Ratio | Encrypted, ms |\n|---|--:|--:|--:|--:|--:|")
    ours, ratios, slowdowns = [workloads(corpus, QUERIES) for corpus in corpora], [], []
    for name in ours[0]:
        hits, peer = len(corpora[0].search(QUERIES.get(name, QUERIES["frequent word"]), "cql")), float("nan")
        if cqp and name in QUERIES:
            assert cqp.match(QUERIES[name]) == hits, name
            peer = cqp.seconds(f"A = {QUERIES[name]}; size A")
        elif cqp:
            peer = cqp.seconds(OPERATIONS[name], prepare="A = B")
        own, sealed = (seconds(jobs[name]) for jobs in ours)
        ratios.append(peer / own)
        slowdowns.append(sealed / own)
        print(
            f"| {name} | {hits:,} | {peer * 1e3:.1f} | {own * 1e3:.2f} | {peer / own:.1f}× | "
            f"{sealed * 1e3:.2f} |"
        )
    if cqp:
        print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×")
    print(f"Encrypted takes {geometric_mean(slowdowns):.2f} of the time of plain (geometric mean)")


if __name__ == "__main__":
    main()

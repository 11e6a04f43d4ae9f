"""How soon the real window answers. The project is changed, and the changes undone.

python -m tests.benchmarks.window PROJECT [CORPUS]
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median


def main(path, corpus=None):
    started = time.perf_counter()
    os.environ["LEXAPP_HOME"] = tempfile.mkdtemp()
    from PySide6.QtWidgets import QApplication, QWidget

    from lexapp.ui import open_window
    from tests.publishing.entries import entry, sense, store
    from tests.ui.keyboard import press, write

    application = QApplication([])
    window = open_window(Path(path))
    window.resize(1366, 768)
    window.activateWindow()
    workspace = window.workspace

    def idle():
        application.processEvents()
        while workspace.busy:
            time.sleep(0.001)
            application.processEvents()

    def measure(name, acts, wait=application.processEvents):
        times = []
        for act in acts:
            began = time.perf_counter()
            act()
            wait()
            times.append(1000 * (time.perf_counter() - began))
            idle()
        print(f"| {name} | {median(times):.0f} ms | worst {max(times):.0f} ms |", flush=True)

    application.processEvents()
    print(f"| Window usable | {time.perf_counter() - started:.2f} s | |")
    idle()
    ids = workspace.dictionary.index.ids()
    words = [
        workspace.dictionary.schema.headword(each)
        for each in workspace.dictionary.entries(ids[:: len(ids) // 8])
    ]
    keys = [
        act for word in words for act in (lambda: press("Ctrl+L"), *(lambda c=c: write(c) for c in word[:5]))
    ]
    measure("A key in the headword search", keys)
    press("Return")
    press("F2")
    measure("A key in the editor", [lambda: write("x")] * 20 + [lambda: press("Backspace")] * 20)
    long = entry("long", *(sense(f"sense {n}") for n in range(100)), language=workspace.selection.side)
    workspace.change("Add", lambda project: store(project, long))
    measure("Open an entry with 100 senses", [lambda: workspace.go_to(long.id)])
    workspace.change("Delete", lambda project: project.dictionary.delete(long.id))
    press("Ctrl+F")
    page = window.frame.currentWidget()
    idle()
    measure(
        "Search in all fields",
        [lambda word=word: (page.text.setText(word[:5]), page.refresh()) for word in words],
        idle,
    )
    print(f"| Memory | | {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB |")
    if corpus:
        from lexapp.corpus.word_lists import WordList
        from lexapp.dictionary import Change

        window.frame.show_daily()
        link = workspace.project.attach_corpus(corpus)
        workspace.announce(Change("", everything=True))
        lemmas = WordList(workspace.project.corpora.open(link))
        chosen = [
            entry(lemmas.name(rank), language=link.language)
            for rank in (0, 3, 10, 30, 100, 300, 1000, 3000, 10_000)
        ]
        workspace.change("Add", lambda project: store(project, *chosen))
        idle()
        table = window.findChild(QWidget, "concordanceTable")

        def shown():
            idle()
            assert table.model().rowCount()
            table.viewport().repaint()

        measure(
            "Another entry, with its lines",
            [lambda each=each: workspace.go_to(each.id) for each in chosen],
            shown,
        )
        query = window.findChild(QWidget, "corpusQuery")
        query.setText("_NOUN|VERB")
        query.setFocus()
        measure("First lines of a large result", [lambda: press("Return")], shown)
        print(f"| Its hits | {table.model().rowCount():,} | |")
        measure("Scroll, Select All", [table.scrollToBottom, table.selectAll, table.scrollToTop])
        workspace.dictionary.undo()
        workspace.project.corpora.detach(link)
    window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A query tree into steps. What cannot occur in this corpus is pruned; None is a pattern with no match."""

from collections.abc import Iterable

import numpy as np

from lexapp.arrays import offsets_of, ranges
from lexapp.corpus.index import Index
from lexapp.corpus.query.conditions import Conditions, TokenTest
from lexapp.corpus.query.patterns import is_literal
from lexapp.corpus.query.steps import Alternatives, Chain, Loop, SentenceEdge, Step, TokenRun, Wholes
from lexapp.corpus.query.tree import Choice, Edge, Pattern, Repeat, Series, Token, Value, Whole
from lexapp.corpus.vectors import among

# So many required repeats of a token are written out, to join the run beside them.
_UNROLLED = 8


class Planner:
    def __init__(self, index: Index, conditions: Conditions) -> None:
        self._index, self._conditions = index, conditions

    def plan(self, pattern: Pattern) -> Step | None:
        match pattern:
            case Token(condition):
                test = self._conditions.test(condition)
                if test.count:
                    return TokenRun(self._index, [test])
                # A word that the corpus holds only as several tokens, such as "don't".
                if isinstance(condition, Value) and condition.attribute == "word" and is_literal(condition):
                    return self._wholes(Whole(condition))
                return None
            case Whole():
                return self._wholes(pattern)
            case Edge(start):
                return SentenceEdge(self._index, start)
            case Series(parts):
                return self._chain([self.plan(part) for part in parts])
            case Choice(options):
                return self._alternatives(map(self.plan, options))
            case Repeat(body, least, most):
                return self._loop(self.plan(body), least, most)

    def _wholes(self, whole: Whole) -> Step | None:
        starts, ends, forms = self._index.wholes
        if len(starts) and whole.form:
            lexicon = self._index.attribute("word").lexicon
            chosen = among(forms, self._conditions.ids(whole.form, lexicon), len(lexicon))
            starts, ends = starts.compress(chosen), ends.compress(chosen)
        if len(starts) and whole.part:
            parts = self._conditions.test(whole.part).passes(ranges(starts, ends))
            chosen = np.logical_or.reduceat(parts, offsets_of(ends - starts)[:-1])
            starts, ends = starts[chosen], ends[chosen]
        return Wholes(self._index, starts, ends) if len(starts) else None

    def _chain(self, parts: list[Step | None]) -> Step | None:
        steps: list[Step | list[TokenTest]] = []
        for part in parts:
            if part is None:
                return None
            for step in part.steps if isinstance(part, Chain) else [part]:
                if not isinstance(step, TokenRun):
                    steps.append(step)
                elif steps and isinstance(steps[-1], list):
                    steps[-1] += step.tests
                else:
                    steps.append(list(step.tests))
        runs = [TokenRun(self._index, step) if isinstance(step, list) else step for step in steps]
        return runs[0] if len(runs) == 1 else Chain(runs)

    def _alternatives(self, options: Iterable[Step | None]) -> Step | None:
        single: TokenTest | None = None  # all options of one token, as one test
        steps = []
        for option in filter(None, options):
            if isinstance(option, TokenRun) and len(option.tests) == 1:
                single = self._conditions.combined([*filter(None, [single]), *option.tests], every=False)
            else:
                steps.append(option)
        if single:
            steps.append(TokenRun(self._index, [single]))
        return Alternatives(steps) if len(steps) > 1 else next(iter(steps), None)

    def _loop(self, body: Step | None, least: int, most: int | None) -> Step | None:
        if body is None or most == 0:
            return None if least else Chain([])
        if isinstance(body, Loop) and body.most is None and body.least <= 1:
            return self._loop(body.body, body.least * least, None)
        if isinstance(body, TokenRun) and 0 < least * len(body.tests) <= _UNROLLED:
            more = self._loop(body, 0, None if most is None else most - least)
            return self._chain([*[body] * least, more])
        return Loop(body, least, most)

"""The one layout of an entry, behind the preview and every publication."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from lexapp.dictionary import Field, Node, Schema
from lexapp.dictionary.media import PICTURES
from lexapp.dictionary.references import Target
from lexapp.dictionary.schema import HEADED
from lexapp.publishing.blocks import ANCHOR, BOLD, ITALIC, RAISED, SOUND, UPRIGHT, Block, Run
from lexapp.publishing.inline import printable, script_marks, text_runs
from lexapp.publishing.paragraphs import Paragraphs
from lexapp.publishing.selection import sense_numbers
from lexapp.publishing.style import LABEL, NUMBER, SPELLING, SUBHEAD, FieldStyle, Style

_WITH_TILDE = ("example", "collocation")
# Roles in which a second language is another spelling, so that naming it would only clutter the entry.
_SPELLINGS = ("headword", "pronunciation", "variant", "form", "example")


class _Known(NamedTuple):
    field: Field
    style: FieldStyle
    rank: int


class _Place(NamedTuple):
    """What a field needs to know of the parts around it."""

    out: Paragraphs
    pictures: list[Block]
    numbers: dict[str, tuple[str, str]]
    # The headword that a tilde stands for.
    tilde_for: str
    depth: int


class Layout:
    """Sets entries from which `selection.pruned` has taken all that is not published."""

    def __init__(self, schema: Schema, style: Style, resolve: Callable[[str], Target | None]) -> None:
        self.schema = schema
        self.style = style
        self._resolve = resolve
        self._fields: dict[str, _Known] = {}
        # Each abbreviation printed so far, and what it stands for.
        self.abbreviations: dict[str, str] = {}

    def look(self, name: str, marks: int = 0) -> FieldStyle:
        """The type of the runs with this style and these marks. Emphasis within italics is upright."""
        look = self._known(name).style if name else FieldStyle()
        if not marks:
            return look
        italic = look.italic != bool(marks & ITALIC) and not marks & UPRIGHT
        return replace(look, italic=italic, bold=look.bold or bool(marks & BOLD))

    def blocks(self, entry: Node, homonym: int, right_to_left: bool) -> list[Block]:
        place = _Place(Paragraphs(right_to_left), [], {}, "", 0)
        self._headed(entry, place, homonym)
        return place.out.finish() + place.pictures

    def _known(self, name: str) -> _Known:
        if (known := self._fields.get(name)) is None:
            field = self.schema[name]
            known = self._fields[name] = _Known(field, self.style.of(field), self.style.rank(field))
        return known

    def _exists(self, target: str) -> bool:
        return self._resolve(target) is not None

    def _headed(self, node: Node, place: _Place, homonym: int = 0) -> None:
        role, out = self.schema.role(node), place.out
        heads = [head for head in self.schema.having(node, "headword") if head.text.strip()]
        for position, head in enumerate(heads):
            name = SPELLING if position else SUBHEAD if place.depth else head.field
            tilde_for = place.tilde_for if role == "phrase" else ""
            runs, look = text_runs(head, name, self._exists, tilde_for), self.look(name)
            if homonym and not position:
                runs.append(Run(str(homonym), name, head.language, RAISED))
            if position > 1:
                out.after(look.between)
            if look.before:
                out.before(look.before, not position)
            out.add(runs, is_head=not position)
            out.after(look.after)
        headword = heads[0].text.strip() if heads else ""
        if self.style.tilde and role != "phrase" and headword:
            place = place._replace(tilde_for=headword if len(headword) > 1 else "")
        place = place._replace(numbers=sense_numbers(self.schema, self.style, node), depth=place.depth + 1)
        rest = [child for child in node.children if child not in heads]
        self._fields_of([below for head in heads for below in head.children] + rest, place)

    def _fields_of(self, children: list[Node] | tuple[Node, ...], place: _Place) -> None:
        out, first = place.out, True
        outer, before = out.depth, len(out.blocks)
        for (name, language, kind), group in groupby(self._ordered(children), _sameness):
            nodes, (field, look, _) = list(group), self._known(name)
            if field.role == "sense" or field.role in HEADED:
                for node in nodes:
                    self._part(node, look, place)
            elif field.kind == "media":
                for node in nodes:
                    self._media(node, place)
                continue
            else:
                if look.own_line or len(out.blocks) > before:
                    out.start("more", max(outer, 1))
                others = language and field.role not in _SPELLINGS and _in_other_languages(children, nodes[0])
                self._list(nodes, kind, language if others else "", first, place)
            first = False

    def _ordered(self, children: list[Node] | tuple[Node, ...]) -> list[Node]:
        """By the style's order, with what is alike together. Senses keep theirs, whatever wraps them."""
        if len(children) < 2:
            return list(children)
        seen: dict[tuple[str, str, str], int] = {}

        def key(node: Node) -> tuple[int, int]:
            field, _, rank = self._known(node.field)
            wraps = node.children and not field.role and next(self.schema.senses(node), None)
            if wraps or field.role == "sense":
                return self._known("sense").rank, 0
            return rank, seen.setdefault(_sameness(node), len(seen) + 1)

        return sorted(children, key=key)

    def _part(self, node: Node, look: FieldStyle, place: _Place) -> None:
        out, is_sense = place.out, self.schema.role(node) == "sense"
        number = place.numbers.get(node.id, ("", ""))[0]
        run_on = (self.style.run_on_senses or not number) if is_sense else self.style.run_on_subentries
        if not run_on:
            out.start("sense" if is_sense else "subentry", place.depth)
        out.mark(Run("", marks=ANCHOR, link=node.id))
        if look.before and (run_on or is_sense):
            out.before(look.before, False)
        if not is_sense:
            self._headed(node, place)
        else:
            if number:
                numbered = self.look(NUMBER)
                out.add([Run(numbered.before + number + numbered.after, NUMBER)], leads=True)
                place = place._replace(depth=place.depth + 1)
            if node.text.strip():
                out.add(text_runs(node, "", self._exists))
            self._fields_of(node.children, place)
        out.after(look.after)

    def _list(self, nodes: list[Node], kind: str, language: str, first: bool, place: _Place) -> None:
        """Values of one field, with the punctuation before, between and after them."""
        out, (field, look, _) = place.out, self._known(nodes[0].field)
        if look.before:
            out.before(look.before, first or bool(language))
        if look.labelled:
            out.add([self._label(field, look, kind)], leads=True)
        if language:
            out.add([Run(printable(language), LABEL)], leads=True)
        for position, node in enumerate(nodes):
            if position:
                out.after(look.between)
                if field.role == "example":
                    if look.own_line:
                        out.start("more", out.depth)
                    if look.before.endswith(" "):
                        out.before(look.before, False)
            children = node.children
            if field.role == "form":
                for child in (kinds := self.schema.having(node, "form_type")):
                    out.add(self._runs(child, place), leads=True)
                children = tuple(child for child in children if child not in kinds)
            if runs := self._runs(node, place):
                out.add(runs)
            if children:
                if field.role == "example":
                    out.after(look.between)
                self._fields_of(children, place)
        out.after(look.after)

    def _label(self, field: Field, look: FieldStyle, kind: str) -> Run:
        if field.kind != "reference":
            return Run(printable(self.style.word(field.label)) + ":", LABEL)
        text = printable(self._short(field, look, kind) if kind else self.style.word(field.label))
        return Run(text[:1].upper() + text[1:])

    def _short(self, field: Field, look: FieldStyle, value: str) -> str:
        short = self.style.wording.get(value) or (look.abbreviated and field.choices.get(value)) or value
        if look.abbreviated and len(short) < len(value):
            self.abbreviations[short] = value
        return short

    def _runs(self, node: Node, place: _Place) -> list[Run]:
        field, look, _ = self._known(node.field)
        text = node.text.strip()
        if "target" in node.attributes and (target := self._resolve(node.attributes["target"])):
            return cited(target, node.field, node.language)
        if not text:
            return [Run("?", node.field)] if "target" in node.attributes else []
        if field.kind == "choice":
            short = printable(self._short(field, look, text))
            return [Run(short, node.field, node.language, script_marks(short))]
        if field.role == "frequency" and text in ("1", "2", "3", "4", "5"):
            return [Run("•" * int(text), node.field)]
        if (
            field.role == "pronunciation"
            and look.before
            and len(text) > 2
            and text[0] + text[-1] in ("//", "[]")
        ):
            node = node.with_text(text[1:-1])
        return text_runs(node, node.field, self._exists, place.tilde_for if field.role in _WITH_TILDE else "")

    def _media(self, node: Node, place: _Place) -> None:
        name, role = node.text.strip(), self.schema.role(node)
        if role == "picture" or (role != "sound" and name.lower().endswith(PICTURES)):
            caption = Paragraphs(place.out.right_to_left)
            self._fields_of(node.children, place._replace(out=caption, tilde_for=""))
            runs = [run for block in caption.finish() for run in (Run(" "), *block.runs)][1:]
            if name:
                place.pictures.append(Block("picture", 0, caption.right_to_left, runs, name))
        elif name:
            place.out.attach(Run("", marks=SOUND, link=name))


def cited(target: Target, style: str, language: str) -> list[Run]:
    """A reference's text: the headword with its homonym and sense numbers."""
    runs = [Run(printable(target.headword), style, language, script_marks(target.headword), target.node_id)]
    if target.homonym:
        runs.append(Run(str(target.homonym), style, language, RAISED, target.node_id))
    if target.sense:
        runs.append(Run(f"\xa0{target.sense}", style, language, 0, target.node_id))
    return runs


def _sameness(node: Node) -> tuple[str, str, str]:
    """Nodes that agree in this are printed as one list."""
    if "target" in node.attributes:
        return node.field, "", node.attributes.get("type", "")
    return node.field, node.language, node.attributes.get("type", "") if node.attributes else ""


def _in_other_languages(siblings: list[Node] | tuple[Node, ...], node: Node) -> bool:
    """Whether the field has already been given in another language."""
    first = next(sibling for sibling in siblings if sibling.field == node.field)
    return first.language not in ("", node.language)

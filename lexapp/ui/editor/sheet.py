"""Where each part of an entry stands in the editor. Only geometry: no widget is made here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import Literal

from PySide6.QtCore import QObject, QRect

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.references import Target
from lexapp.dictionary.schema import HEADED
from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.commands import Command
from lexapp.ui.editor.rich_text import Look
from lexapp.ui.editor.typesetting import FieldLooks

# Several of one of these share a line.
_RUN_ON = ("translation", "label", "variant")
_IN_HEADING = ("headword", "pos", "pronunciation", "form")
_CARDS = ("sense", *HEADED)


class Gesture(Enum):
    """What a click can ask for besides a command."""

    MENU = auto()
    OPEN_ENTRY = auto()
    OPEN_MEDIA = auto()


@dataclass(slots=True)
class Box:
    """A field to type in."""

    node: Node
    look: Look
    name: str
    chip: bool
    rect: QRect
    # What it shows while empty.
    prompt: str


@dataclass(slots=True)
class Sign:
    """Something painted. A click on it asks for `action` on the node."""

    text: str
    style: Literal["caption", "link", "number", "warning", "picture"]
    rect: QRect
    action: Command | Gesture | None = None
    node_id: str = ""


@dataclass(slots=True)
class Card:
    node: Node
    rect: QRect


@dataclass(frozen=True)
class Notes:
    """What is shown with an entry besides its own text."""

    homonym: int
    # Other entries spelled like the headword being typed.
    alike: Sequence[Target]
    # Node id -> a few words at the corner of its card.
    remarks: Mapping[str, str]
    # Target id -> its name now; a broken reference has none.
    names: Mapping[str, str]
    # Whether the project translates into more than one language.
    multilingual: bool


class Sheet(QObject):
    """Laid out left to right, then mirrored for a right-to-left entry."""

    def __init__(
        self, entry: Node, schema: Schema, notes: Notes, setter: FieldLooks, width: int, mirrored: bool
    ) -> None:
        super().__init__()
        # In the order that Tab takes.
        self.boxes: list[Box] = []
        self.signs: list[Sign] = []
        self.cards: list[Card] = []
        self._entry, self._schema, self._notes, self._setter, self._mirrored = (
            entry,
            schema,
            notes,
            setter,
            mirrored,
        )
        self._unit = unit = setter.unit
        self._numbers = {
            sense.id: number for head in schema.below(entry, *HEADED) for number, sense in schema.senses(head)
        }
        self._y = unit // 2
        self._headed(entry, unit, width - unit)
        self._links(
            entry, unit, width - unit, {menus.ADD_SENSE: tr("+ sense"), menus.ADD_PHRASE: tr("+ phrase")}
        )
        self.height = self._y + unit
        if mirrored:
            for rect in (part.rect for parts in (self.boxes, self.signs, self.cards) for part in parts):
                rect.moveLeft(width - rect.x() - rect.width())

    def _headed(self, head: Node, left: int, right: int) -> None:
        schema, top = self._schema, self._y
        heading = [c for c in head.children if schema.role(c) in _IN_HEADING and self._is_short(c)]
        first = next(iter(schema.having(head, "headword")), None)
        heading = [c for c in heading if schema.role(c) != "headword"]
        status = [self._box(c, "chip", right - left) for c in schema.having(head, "status")[:1]]
        corner = status[0].rect.width() + self._unit if status else 0
        room = right - left - corner
        line: list[Box | Sign] = []
        if first:
            line.append(self._box(first, "title" if head is self._entry else "headword", room))
        if head is self._entry and self._notes.homonym:
            line.append(self._sign(str(self._notes.homonym), "number"))
        for node in sorted(heading, key=lambda node: _IN_HEADING.index(schema.role(node))):
            line += [
                self._box(part, "chip" if schema.role(part) == "pos" else "", room) for part in node.walk()
            ]
        line.append(self._sign(tr("+ field"), "link", menus.ADD_FIELD, head.id))
        self._flow(line, left, right - corner, self._unit // 2)
        for box in status:
            box.rect.moveTo(right - box.rect.width(), line[0].rect.center().y() - box.rect.height() // 2)
        if head is self._entry and self._notes.alike:
            others = [
                self._sign(str(other), "link", Gesture.OPEN_ENTRY, other.entry_id)
                for other in self._notes.alike
            ]
            self._flow([self._sign(tr("Already an entry:"), "warning"), *others], left, right)
        if head is self._entry and any("draft" in node.attributes for node in head.walk()):
            accept = self._sign(tr("Accept"), "link", menus.ACCEPT_DRAFT, head.id)
            self._flow(
                [
                    self._sign(tr("Drafted by lexapp, and not published until you accept it."), "warning"),
                    accept,
                ],
                left,
                right,
            )
        self._y = max(self._y, top + self._unit)
        shown = {node.id for node in (*heading, *(box.node for box in status), *([first] if first else []))}
        if first:
            self._children(first, left, right)
        self._children(head.with_children(c for c in head.children if c.id not in shown), left, right)
        self.boxes += status

    def _is_short(self, node: Node) -> bool:
        plain = all(self._schema.role(child) == "form_type" and not child.children for child in node.children)
        return plain and len(node.text) < 40

    def _children(self, parent: Node, left: int, right: int, indent: int = 0) -> None:
        schema = self._schema
        several = len({(c.field, c.language) for c in parent.children}) > len(
            {c.field for c in parent.children}
        )
        for _, run in groupby(parent.children, self._line_key):
            nodes = list(run)
            if schema.role(nodes[0]) in _CARDS:
                self._card(nodes[0], left + indent, right)
            else:
                others = (
                    {c.language for c in parent.children if c.field == nodes[0].field} if several else set()
                )
                self._row(nodes, left, right, indent, len(others) > 1)

    def _line_key(self, node: Node) -> object:
        runs_on = self._schema.role(node) in _RUN_ON and not node.children
        return (node.field, node.language) if runs_on else node.id

    def _row(self, nodes: list[Node], left: int, right: int, indent: int, name_language: bool) -> None:
        node, unit = nodes[0], self._unit
        field = self._schema[node.field]
        start = left + min(unit * 6 + indent // 2, (right - left) // 2)
        caption = node.attributes.get("type", "").capitalize() if field.kind == "reference" else ""
        caption = caption or ("" if field.role == "example_translation" else field.label)
        ambiguous = field.role == "headword" or (field.role == "translation" and self._notes.multilingual)
        if name_language or (ambiguous and node.language):
            caption = f"{caption} · {node.language}".strip(" ·")
        line: list[Box | Sign] = []
        if field.kind == "media":
            line.append(self._media(node))
        elif field.kind != "group" or node.text:
            for each in nodes:
                line += [self._sign("·", "caption")] * bool(line) + [self._box(each, "", right - start)]
        else:
            line.append(self._sign(tr("+ field"), "link", menus.ADD_FIELD, node.id))
        sources = [c for c in self._schema.having(node, "source") if not c.children]
        line += [self._box(source, "", right - start) for source in sources]
        line += self._onward(node)
        top = self._y
        self._flow(line, start, right)
        if isinstance(last := line[-1], Box) and len(nodes) == len(line) == 1:
            last.rect.setRight(right)
            last.prompt = "…" if caption == last.prompt else last.prompt
        height = min(line[0].rect.height(), round(unit * 1.6))
        self.signs.append(
            Sign(
                caption,
                "caption",
                QRect(left + indent, top, start - left - indent - 4, height),
                Gesture.MENU,
                node.id,
            )
        )
        if len(node.children) > len(sources):
            rest = node.with_children(c for c in node.children if c not in sources)
            self._children(rest, left, right, min(indent + unit // 2, unit * 3))

    def _media(self, node: Node) -> Sign:
        if self._schema.role(node) == "picture" and node.text:
            return Sign(
                node.text,
                "picture",
                QRect(0, 0, self._unit * 10, self._unit * 5),
                Gesture.OPEN_MEDIA,
                node.id,
            )
        return self._sign(
            f"▶ {node.text}" if node.text else tr("Choose a file…"), "link", Gesture.OPEN_MEDIA, node.id
        )

    def _onward(self, node: Node) -> list[Sign]:
        """The link from a reference to its target, or from an example to its line."""
        if node.attributes.get("target") in self._notes.names:
            return [self._sign(tr("open"), "link", menus.FOLLOW, node.id)]
        if "line" in node.attributes:
            adapted = node.attributes.get("original", node.text) != node.text
            return [self._sign(tr("adapted") if adapted else tr("in corpus"), "link", menus.FOLLOW, node.id)]
        return []

    def _card(self, node: Node, left: int, right: int) -> None:
        unit, number = self._unit, self._numbers.get(node.id, "◊")
        card = Card(node, QRect(left, self._y + unit // 4, right - left, 0))
        self.cards.append(card)
        self._y = card.rect.y() + unit // 3
        gutter = unit + self._setter.advance(number) * 3 // 2
        self.signs.append(
            Sign(
                number,
                "number",
                QRect(left + unit // 2, self._y, gutter, round(unit * 1.5)),
                Gesture.MENU,
                node.id,
            )
        )
        # Deep nesting stops taking room before it squeezes the text out.
        inner = left + (gutter + unit // 2 if right - left > unit * 18 else 2), right - unit // 3
        if self._schema.role(node) == "sense":
            self._children(node, *inner)
            offers = {
                menus.ADD_EXAMPLE: tr("+ example"),
                menus.ADD_SUBSENSE: tr("+ subsense"),
                menus.ADD_FIELD: tr("+ field"),
            }
            self._links(node, *inner, offers)
        else:
            self._headed(node, *inner)
            self._links(node, *inner, {menus.ADD_SENSE: tr("+ sense")})
        if remark := self._notes.remarks.get(node.id):
            sign = self._sign(remark, "caption", menus.SHOW_SENSE_LINES, node.id)
            sign.rect.moveTo(inner[1] - sign.rect.width(), self._y - sign.rect.height())
            self.signs.append(sign)
        card.rect.setBottom(self._y + unit // 5)
        self._y = card.rect.bottom() + unit // 4

    def _links(self, node: Node, left: int, right: int, offers: Mapping[Command, str]) -> None:
        self._flow(
            [self._sign(text, "link", action, node.id) for action, text in offers.items()],
            left,
            right,
            self._unit // 2,
        )

    def _box(self, node: Node, style: str, most: int) -> Box:
        field, name = self._schema[node.field], self._schema[node.field].label
        if field.kind == "reference":
            target = self._notes.names.get(node.attributes.get("target", ""))
            node, style = (node.with_text(target), "reference") if target else (node, "unresolved")
        language = node.language or (self._entry.language if field.kind == "reference" else "")
        look = self._setter.look(style or field.role, language, self._mirrored)
        prompt = {"example_translation": tr("Translate this example"), "form_type": tr("kind")}.get(
            field.role, name
        )
        width, height = self._setter.size(
            node if node.text else node.with_text(prompt), look, max(most, self._unit)
        )
        chip = style == "chip"
        return Box(node, look, name, chip, QRect(0, 0, width, height), prompt)

    def _sign(
        self,
        text: str,
        style: Literal["caption", "link", "number", "warning"],
        action: Command | Gesture | None = None,
        node_id: str = "",
    ) -> Sign:
        width = self._setter.advance(text) * (3 if style == "number" else 2) // 2 + 4
        return Sign(text, style, QRect(0, 0, width, round(self._unit * 1.4)), action, node_id)

    def _flow(self, parts: Sequence[Box | Sign], left: int, right: int, gap: int = 2) -> None:
        """Set the parts side by side, centred on their line, going on to further lines as needed."""
        lines: list[list[Box | Sign]] = [[]]
        x = left
        for part in parts:
            if lines[-1] and x + part.rect.width() > right:
                lines.append([])
                x = left
            raised = isinstance(part, Sign) and part.style == "number"
            padding = self._unit // 3 if isinstance(part, Box) and part.chip else 0
            part.rect.moveLeft(x + padding - (gap if raised else 0))
            x = part.rect.right() + padding + gap
            lines[-1].append(part)
        for line in lines:
            height = max(part.rect.height() for part in line)
            for part in line:
                raised = isinstance(part, Sign) and part.style == "number"
                part.rect.moveTop(self._y + (0 if raised else (height - part.rect.height()) // 2))
                if isinstance(part, Box):
                    self.boxes.append(part)
                else:
                    self.signs.append(part)
            self._y += height

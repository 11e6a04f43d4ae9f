"""Entries from XML of any dialect, read one at a time."""

import json
from collections.abc import Iterator, Sequence
from typing import IO

from lxml import etree

from lexapp.dictionary import Field, Node, Span
from lexapp.dictionary.node_ids import new_node_id
from lexapp.dictionary.nodes import is_imported_id
from lexapp.formats.dialect import LANGUAGE, LOOSE_TEXT, Dialect, Rule, Step, XmlShell, stored_shell
from lexapp.formats.incoming import Incoming, Meaning
from lexapp.formats.markup import flatten
from lexapp.readers import safe_xml
from lexapp.readers.safe_xml import Element

# Stands in the kept frame of a file wherever it had entries.
PLACE = "lexapp-entries"
_UNKNOWN = object()


def entry_elements(incoming: Incoming, tags: Sequence[str], file: IO[bytes]) -> Iterator[tuple[Element, int]]:
    """Each outermost element of these names, and the number of the place it stands in. It is then taken out
    of the tree, and a marker is left where each run of them began. Lastly comes the root, with -1."""
    places: dict[Element, int] = {}
    patterns, root, done = [f"{{*}}{tag}" for tag in tags], None, None
    for count, (_, element) in enumerate(
        safe_xml.iterparse(file, tag=patterns, name=incoming.package.main.location, with_root=True)
    ):
        parent = element.getparent()
        if count % 200 == 0:
            incoming.report(file.tell())
        if done is not None and (holder := done.getparent()) is not None:
            holder.remove(done)
        if parent is None:
            if root is None and safe_xml.local_name(element) in tags and not places:
                yield element, 0
            root = element
        elif parent in places or next(element.iterancestors(*patterns), None) is None:
            if parent not in places:
                places[parent] = len(places)
                element.addprevious(etree.ProcessingInstruction(PLACE, str(places[parent])))
            yield (done := element), places[parent]
    if root is not None and safe_xml.local_name(root) not in tags:
        yield root, -1


class XmlReader:
    def __init__(self, dialect: Dialect, incoming: Incoming) -> None:
        self.dialect, self.incoming = dialect, incoming
        self._prefix = f"{dialect.name}:"
        self._tags: dict[str, str] = {}
        self._plans: dict[tuple[str, str], tuple[Rule, Field] | None] = {}
        self._usual: dict[tuple[str, str], XmlShell | None] = {}
        self._shapes: dict[str, str] = incoming.kept.setdefault("shapes", {})
        # The file without its entries, once it has been read.
        self.frame: Element | None = None

    def elements(self, tag: str = "entry", file: IO[bytes] | None = None) -> Iterator[tuple[Element, int]]:
        with file or self.incoming.package.main.open() as opened:
            for element, place in entry_elements(self.incoming, [tag], opened):
                if place < 0:
                    self.frame = element
                    self.incoming.kept.setdefault("frame", etree.tostring(element, encoding="unicode"))
                else:
                    if not self._tags:
                        self.dialect.namespace = self.incoming.kept.setdefault(
                            "namespace", etree.QName(element).namespace or ""
                        )
                    yield element, place

    def entry(self, element: Element, place: int = 0) -> Node:
        rule, field = Rule(Meaning("entry", kind="group")), self.incoming.schema["entry"]
        inherited = (each.get(self.dialect.language_attribute, "") for each in element.iterancestors())
        (node,) = self._nodes(
            element,
            self._tag(element),
            rule,
            field,
            self.incoming.schema["entry"],
            (),
            0,
            next(filter(None, inherited), "") if self.dialect.imitates else "",
        )
        extra = {f"{self._prefix}#place": str(place)} if place else {}
        for name, value in element.items():
            if is_imported_id(name) or name.lower() == "guid":
                extra["id"] = value if name.lower() == "guid" else extra.get("id", value)
            elif name == self.dialect.homonym_attribute and value.isdecimal():
                extra["order"] = value
        return node._replace(attributes={**node.attributes, **extra}) if extra else node

    def _tag(self, element: Element) -> str:
        if (tag := self._tags.get(element.tag)) is None:  # type: ignore[arg-type]
            name = etree.QName(element)
            tag = self._tags[name.text] = (
                name.localname
                if (name.namespace or "") == self.dialect.namespace
                else f"{{{name.namespace or ''}}}{name.localname}"
            )
        return tag

    def _plan(self, parent: Field, path: str, wrapping: bool) -> tuple[Rule, Field] | None:
        rule = self.dialect.rule(parent.role, path)
        if rule is None and wrapping:
            return None
        rule = rule or self.dialect.rule(parent.role, f"{path}/.") or Rule(Meaning())
        return rule, self.incoming.field_for(rule.source or path.replace("/.", ""), parent.name, rule.meaning)

    def _children(
        self,
        element: Element,
        parent: Field,
        around: tuple[Step, ...],
        path: str,
        language: str,
        chain: Sequence[Element] = (),
    ) -> tuple[list[Node], int]:
        """The nodes in an element, and how many stand before the chain of elements that holds the text."""
        nodes: list[Node] = []
        seen: dict[tuple[str, object], int] = {}
        after, dialect = 0, self.dialect
        if (text := element.text) and not text.isspace():
            nodes.append(self._loose(text, parent, around, language))
        for child in element:
            tag = self._tag(child)
            if chain and child is chain[0]:
                after, step = len(nodes), self._step(child, tag, 0)
                seen[step[:2]] = 1
                if len(chain) > 1 and len(child) > 1:
                    inner, within = self._children(
                        child, parent, (*around, step), f"{path}{tag}/", language, chain[1:]
                    )
                    nodes += inner
                    after += within
            else:
                here = path + dialect.key(tag, child)
                plan = self._plans.get((parent.name, here), _UNKNOWN)
                if plan is _UNKNOWN:
                    plan = self._plans[parent.name, here] = self._plan(parent, here, True)
                if plan is None and (not len(child) or (child.text and not child.text.isspace())):
                    plan = self._plan(parent, here, False)
                if isinstance(plan, tuple):
                    count = seen[tag, None] = seen.get((tag, None), -1) + 1
                    nodes += self._nodes(child, tag, plan[0], plan[1], parent, around, count, language)
                else:
                    key = tag, tuple(child.items())
                    count = seen[key] = seen.get(key, -1) + 1
                    nodes += self._children(
                        child,
                        parent,
                        (*around, (*key, count)),
                        f"{here}/",
                        child.get(dialect.language_attribute) or language,
                    )[0]
            if (text := child.tail) and not text.isspace():
                nodes.append(self._loose(text, parent, around, language))
        return nodes, after

    def _step(self, element: Element, tag: str, count: int) -> Step:
        name = self.dialect.language_attribute
        return (
            tag,
            tuple(
                [
                    (key, LANGUAGE if key == name and _is_language(value) else value)
                    for key, value in element.items()
                ]
            ),
            count,
        )

    def _loose(self, text: str, parent: Field, around: tuple[Step, ...], language: str) -> Node:
        field = self.incoming.field_for("(text)", parent.name, Meaning(label="Text"))
        return self._node(
            field, parent, XmlShell(around, len(around), LOOSE_TEXT), " ".join(text.split()), language, {}
        )

    def _nodes(
        self,
        element: Element,
        tag: str,
        rule: Rule,
        field: Field,
        parent: Field,
        around: tuple[Step, ...],
        count: int,
        language: str,
    ) -> list[Node]:
        """The element's node, followed by any of its attributes that are fields beside it."""
        dialect, attribute = self.dialect, ""
        chain: list[Element] = []
        for place in rule.text:
            if place[0] == "@":
                attribute = place[1:] if element.get(place[1:]) is not None else ""
            else:
                chain = self._chain(element, place)
            if attribute or chain:
                break
        fixed, attributes, parts = [], {}, []
        for name, value in element.items():
            if name == dialect.language_attribute and _is_language(value):
                language = value
                # An entry's language becomes that of its side of the dictionary.
                fixed.append((name, value if field.role == "entry" else LANGUAGE))
            elif field.kind == "reference" and name == dialect.type_attribute:
                attributes["type"] = value
            elif name in dialect.distinguishing:
                fixed.append((name, value))
            elif name != attribute:
                if meaning := dialect.attribute_meaning(field.role, tag, name):
                    parts.append((name, value, meaning))
                else:
                    attributes[self._prefix + name] = value
        steps = (*around, (tag, tuple(fixed), 0))
        for inner in chain:
            steps += (self._step(inner, self._tag(inner), 0),)
            language = value if _is_language(value := inner.get(dialect.language_attribute, "")) else language
        text, children, after = "", list[Node](), 0
        spans: tuple[Span, ...] = ()
        if chain or attribute or field.kind == "group" or (rule.text and "." not in rule.text):
            if len(element) > bool(chain) or len(chain) > 1 or (element.text and not element.text.isspace()):
                children, after = self._children(element, field, (), "", language, chain)
        else:
            chain = [element]
        if chain:
            text, spans = flatten(chain[-1], self._span_of, reflow=dialect.reflow)
        elif attribute:
            text = element.get(attribute, "")
        # A headword's attributes, such as its part of speech, describe the entry.
        beside = bool(parts) and field.role == "headword" and not children and len(steps) == len(around) + 1
        if beside:
            steps = around = (*around, (tag, tuple(fixed), count))
        made = []
        for name, value, meaning in parts:
            holder = parent if beside else field
            part = self.incoming.field_for(f"{tag}/@{name.rpartition('}')[2]}", holder.name, meaning)
            made.append(
                self._node(
                    part,
                    holder,
                    XmlShell(around, len(around), name) if beside else XmlShell((), 0, name),
                    value,
                    "",
                    {},
                )
            )
        node = self._node(
            field,
            parent,
            XmlShell(steps, len(around), attribute, after + len(made) if after else 0),
            text,
            language,
            attributes,
            spans,
            children if beside else made + children,
        )
        return [node, *made] if beside else [node]

    def _chain(self, element: Element, path: str) -> list[Element]:
        chain = [element]
        for tag in path.split("/"):
            for child in chain[-1]:
                if self._tag(child) == tag:
                    chain.append(child)
                    break
            else:
                return []
        return chain[1:]

    def _node(
        self,
        field: Field,
        parent: Field,
        shell: XmlShell,
        text: str,
        language: str,
        attributes: dict[str, str],
        spans: tuple[Span, ...] = (),
        children: Sequence[Node] = (),
    ) -> Node:
        key = parent.name, field.name
        if (usual := self._usual.get(key)) is None:
            usual = self._usual[key] = self._usual_shell(parent, field, shell)
        if shell != usual or not (text or children or attributes):
            attributes[self.dialect.name] = f"{parent.name} {shell.text}"
        if field.kind == "choice":
            self.incoming.note_choice(field.name, text.strip())
            language = language if self._names_language(shell) else ""
        elif field.kind == "reference":
            self.incoming.note_choice(field.name, attributes.get("type", ""))
        return tuple.__new__(
            Node, (new_node_id(), field.name, text, language, attributes, spans, tuple(children))
        )

    def _names_language(self, shell: XmlShell) -> bool:
        return any(value == LANGUAGE for _, pairs, _ in shell.steps for _, value in pairs)

    def _usual_shell(self, parent: Field, field: Field, shell: XmlShell) -> XmlShell | None:
        """The one that nodes need not record: the standard one, or else the first that any node could use."""
        key = f"{parent.name} {field.name}"
        standard = self.dialect.standard_shell(parent.role, field.role)
        if standard and not field.source and not self.dialect.imitates:
            return standard
        peculiar = shell.after or any(
            count or any(is_imported_id(name) for name, _ in pairs) for _, pairs, count in shell.steps
        )
        if key not in self._shapes and not peculiar:
            self._shapes[key] = shell.text
        return stored_shell(self._shapes[key]) if key in self._shapes else None

    def _span_of(self, element: Element) -> tuple[str, str]:
        tag, attributes = self._tag(element), dict(element.items())
        for kind, (standard, wanted) in self.dialect.marks.items():
            if tag == standard and attributes == wanted:
                return kind, ""
            if tag == standard and kind == "language" and attributes.keys() == wanted.keys():
                return kind, next(iter(attributes.values()))
        return self.dialect.inline.get(tag, "markup"), json.dumps(
            [self.dialect.name, tag, attributes], ensure_ascii=False
        )


def _is_language(code: str) -> bool:
    """A private code such as x-pn says nothing of script or direction, and stays an ordinary attribute."""
    return bool(code) and not code.startswith("x-")

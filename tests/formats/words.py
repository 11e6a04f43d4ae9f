"""Every word of a file's text and attributes, to see that none is lost."""

import csv
import json
import re
from collections import Counter

import chardet
from lxml import etree


def words(path):
    data = path.read_bytes()
    text = data.decode(
        chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data))["encoding"]
    ).lstrip("\ufeff")
    if text.lstrip().startswith("<"):
        root = etree.fromstring(
            data, etree.XMLParser(collect_ids=False, remove_comments=True, remove_pis=True)
        )
        root.attrib.pop("version", None) if root.tag == "lift" else None
        parts = [part for element in root.iter() for part in (element.text, element.tail, *element.values())]
    elif text.lstrip().startswith("{"):
        parts = list(_values(json.loads(text)))
    elif text.lstrip().startswith("\\"):
        parts = [re.sub(r"(?m)^\\\S+", "", text)]
    else:
        parts = [cell for row in csv.reader(text.splitlines(True)) for cell in row]
    return Counter(re.findall(r"\w+", " ".join(filter(None, parts))))


def _values(data):
    for value in data.values() if isinstance(data, dict) else data:
        yield from _values(value) if isinstance(value, dict | list) else [str(value)]

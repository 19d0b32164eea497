"""Texts are written so that they can be extracted and translated."""

import ast
from string import Formatter

from core.i18n import _, ngettext
from core.text import bold, plain
from tests.locales.catalogs import ROOT, template

TEXTS = {"_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}


def calls(node, in_function=False):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.JoinedStr):  # Babel doesn't look inside these
            assert not any(isinstance(call.args[0], ast.Constant) for call, _in in calls(child))
        if isinstance(child, ast.Call) and getattr(child.func, "id", "") in TEXTS:
            yield child, in_function
        inside = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        yield from calls(child, in_function or inside)


def test_each_text_is_drawn_late_and_given_a_value_for_every_place():
    for path in (*ROOT.glob("core/**/*.py"), *ROOT.glob("tgbot/**/*.py")):
        for call, in_function in calls(ast.parse(path.read_bytes())):
            where = f"{path}:{call.lineno}"
            assert in_function, where
            given = {keyword.arg for keyword in call.keywords}
            given |= {"count"} if call.func.id == "ngettext" else set()
            for text in call.args[TEXTS[call.func.id]]:
                assert not isinstance(text, ast.JoinedStr | ast.BinOp), where
                if isinstance(text, ast.Constant) and None not in given:
                    places = {place for _text, place, *_rest in Formatter().parse(text.value)}
                    assert places - {None} <= given, where


def test_each_text_is_extracted():
    """Babel misses one that is nested in another's values."""
    extracted = {message.id[0] if message.pluralizable else message.id for message in template()}
    for path in (*ROOT.glob("core/**/*.py"), *ROOT.glob("tgbot/**/*.py")):
        for call, _in_function in calls(ast.parse(path.read_bytes())):
            text = call.args[TEXTS[call.func.id]][0]
            assert not isinstance(text, ast.Constant) or text.value in extracted, path


def test_values_stay_text_and_keep_their_formatting():
    assert _("{name} joined.", name="{0} {name}") == "{0} {name} joined."
    sentence = ngettext("{name} has {count} die", "{name} has {count} dice", 2, name=bold("{x}"))
    assert plain(sentence) == "{x} has 2 dice"
    assert sentence.parts[0] == bold("{x}")

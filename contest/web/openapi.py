"""The OpenAPI description, made from the endpoints and their msgspec types."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from contest.events.commands import Command, EntryCommand
from contest.events.setup import BaseScoring, Rules
from contest.events.world import Move
from contest.history.game_part import ExplainedPart
from contest.plugin.board import BoardPart, BoardStep
from contest.plugin.installed import installed_games
from contest.referee.codec import Unions, codec_of
from contest.referee.outcome import Outcome, Outcomes
from contest.rulings.plan import Ruling
from contest.rulings.submit import sendable
from contest.web.endpoint import MULTIPART, PREFIX, Endpoint, RootEndpoint
from contest.web.replies import ErrorBody
from contest.web.request import Who

Json = dict[str, Any]

_JSON = "application/json"
_FILE = "application/octet-stream"  # Client generators know a file by this one media type.
_REF = "#/components/schemas/{name}"
_EXTENDED_BY_GAMES = (Rules, BaseScoring, BoardPart, BoardStep, ExplainedPart)
"""Each is described with the fields that any game adds to it."""
_FAILURES = {
    "400": "Malformed",
    "401": "No valid key",
    "403": "Not this role's",
    "404": "No such thing",
    "408": "The request took too long to arrive",
    "409": "Not possible now, or the cursor is from another history",
    "413": "Too large",
    "429": "Too fast, or too many streams",
    "431": "The headers are too large",
    "503": "The log cannot be reached: send the same again",
}


class GameMove(Move, frozen=True, forbid_unknown_fields=False):
    """One of the game's own moves, with its fields. The set-up view's `moves` describes them."""

    type: str


class _Schemas:
    def __init__(self) -> None:
        games = installed_games()
        self._sendable = dict.fromkeys(kind for game in games for kind in sendable(game))
        events = dict.fromkeys(event for game in games for event in codec_of(game).events)
        # Each world has settings and moves of its own, so those are left open here.
        setups = (game.setup_type for game in games if not game.moves)
        self._unions = Unions([*setups, GameMove, *self._sendable, *events])
        self._types: list[Any] = []
        self._slots: list[Json] = []

    def of(self, shape: Any) -> Json:
        """A schema that `components` fills in: names are settled only once all types are known."""
        self._types.append(self._unions.of(self._sendable) if shape is Ruling else shape)
        self._slots.append({})
        return self._slots[-1]

    def content(self, shape: Any) -> Json:
        if isinstance(shape, str):
            if shape.startswith("text/"):
                return {shape: {"schema": {"type": "string"}}}
            file = {"schema": {"type": "string", "format": "binary"}}
            return {_FILE: file, shape: file}
        return {_JSON: {"schema": self.of(shape)}}

    def components(self) -> Json:
        for game in installed_games():
            game.history()  # It defines a subclass.
        unions = {
            base.__name__: self.of(union)
            for base, union in self._unions.items()
            if base is not Move
        }
        for base in _EXTENDED_BY_GAMES:
            for kind in (base, *base.__subclasses__()):
                self.of(kind)
        schemas, components = msgspec.json.schema_components(self._types, ref_template=_REF)
        for slot, schema in zip(self._slots, schemas, strict=True):
            slot.update(schema)
        components |= {name: {"title": name, **union} for name, union in unions.items()}
        for base in _EXTENDED_BY_GAMES:
            for kind in base.__subclasses__():
                components[base.__name__]["properties"] |= components[kind.__name__]["properties"]
        for schema in (*self._slots, *components.values()):
            _simplify(schema)
        named = {_plain(name): each | {"title": _plain(name)} for name, each in components.items()}
        # An entry inside an amendment has no id.
        for command in self._sendable:
            if issubclass(command, Command) and not issubclass(command, EntryCommand):
                named[_plain(command.__name__)]["required"].append("id")
        return named


def _plain(name: str) -> str:
    """msgspec names a generic type with its arguments, and two of one name with their modules."""
    if generic := re.match(r"([A-Z]\w*?)_", name):
        return generic[1]
    return "".join(part[0].upper() + part[1:] for part in name.split(".")[-2:])


def _plain_ref(ref: str) -> str:
    return _REF.format(name=_plain(ref.rpartition("/")[2]))


def _simplify(schema: Json) -> None:
    """Say the same in the part of JSON Schema that client generators read rightly."""
    if "$ref" in schema:
        schema["$ref"] = _plain_ref(schema["$ref"])
    if mapping := schema.get("discriminator", {}).get("mapping"):
        mapping |= {tag: _plain_ref(ref) for tag, ref in mapping.items()}
    schema.pop("default", None)  # openapi-typescript takes a field with a default for required.
    if items := schema.pop("prefixItems", None):
        kinds = [kind for item in items for kind in item.get("anyOf", [item])]
        kinds = [kind for n, kind in enumerate(kinds) if kind not in kinds[:n]]
        schema["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    if schema.get("type") == "array":
        schema.setdefault("items", {})
    if values := schema.get("enum"):
        schema["type"] = "string" if isinstance(values[0], str) else "integer"
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    for each in (*inner, *schema.get("properties", {}).values()):
        if isinstance(each, dict):
            _simplify(each)


def describe(endpoints: Sequence[Endpoint | RootEndpoint]) -> Json:
    schemas = _Schemas()
    paths: Json = {}
    for endpoint in endpoints:
        operation = _operation(endpoint, schemas)
        if isinstance(endpoint, Endpoint):
            _add_contest_parts(operation, endpoint, schemas)
            paths.setdefault(PREFIX + endpoint.path, {})[endpoint.method.lower()] = operation
        else:
            path = re.sub(r":\w+", "", endpoint.path)
            paths.setdefault(path, {})[endpoint.method.lower()] = operation
        _add_request(operation, endpoint, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "MaSo contest", "version": version("maso-contest")},
        "paths": paths,
        "components": {
            "schemas": schemas.components(),
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint | RootEndpoint, schemas: _Schemas) -> Json:
    own_path = re.sub(r":\w+", "", endpoint.path)
    path = PREFIX + own_path if isinstance(endpoint, Endpoint) else own_path
    failures = {
        status: {"description": meaning, "content": schemas.content(ErrorBody)}
        for status, meaning in _FAILURES.items()
    }
    return {
        "operationId": "_".join([endpoint.method.lower(), *re.findall("[a-z]+", own_path)]),
        "description": inspect.getdoc(endpoint.handler) or "",
        "parameters": [
            {
                "name": name,
                "in": "path",
                "required": True,
                "schema": {"type": "integer" if name in ("team", "problem") else "string"},
            }
            for name in re.findall(r"{(\w+)", path)
        ],
        "responses": {
            "200": {"description": "Done", "content": schemas.content(endpoint.gives)},
            **failures,
        },
    }


def _add_contest_parts(operation: Json, endpoint: Endpoint, schemas: _Schemas) -> None:
    operation["security"] = [{"key": []}, {}] if endpoint.who is Who.ANYONE else [{"key": []}]
    responses = operation["responses"]
    if endpoint.streams:
        responses["200"]["content"].update(schemas.content("text/event-stream"))
    if endpoint.gives in (Outcome, Outcomes):
        either = {"anyOf": [schemas.of(endpoint.gives), schemas.of(ErrorBody)]}
        meaning = "Refused, or the preview is outdated"
        responses["409"] = {"description": meaning, "content": {_JSON: {"schema": either}}}


def _add_request(operation: Json, endpoint: Endpoint | RootEndpoint, schemas: _Schemas) -> None:
    if endpoint.takes == MULTIPART:
        files = {"type": "array", "items": {"type": "string", "format": "binary"}}
        form = {"type": "object", "properties": {"files": files, "settings": {"type": "string"}}}
        operation["requestBody"] = {"required": True, "content": {MULTIPART: {"schema": form}}}
        operation["security"] = [{"key": []}]
        for status, meaning in {"201": "Created", "422": "The files have faults"}.items():
            content = schemas.content(endpoint.gives)
            operation["responses"][status] = {"description": meaning, "content": content}
    elif isinstance(endpoint.takes, str):
        file = schemas.content(_FILE)
        operation["requestBody"] = {
            "description": endpoint.takes,
            "required": True,
            "content": file,
        }
    elif endpoint.takes is not None:
        operation["requestBody"] = {"required": True, "content": schemas.content(endpoint.takes)}
    for field in msgspec.structs.fields(endpoint.query) if endpoint.query else ():
        parameter = {"name": field.encode_name, "in": "query", "required": field.required}
        operation["parameters"].append({**parameter, "schema": schemas.of(field.type)})

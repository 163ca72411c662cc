"""Joins a page's styles and modules into its HTML, so that it loads in one request.

On a slow network, forty small files cost a desk a dozen round trips. The modules stay plain ES
modules on disk. Here each becomes a function, which is sound for the few forms of `import` and
`export` that the patterns below know. Any other form is an error when the server starts.
"""

import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from graphlib import TopologicalSorter
from hashlib import sha256

from contest.pages.declarations import later_names

_STYLE_LINK = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)">')
_SCRIPT_LINK = re.compile(r'<script type="module" src="/static/([^"]+)"></script>')
_IMPORT = re.compile(r'^import (\{[^}]*\}|\* as \w+|\w+) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(async function|function|class|const) ([\w$]+))", re.MULTILINE)
_DEFAULT_EXPORT = re.compile(
    r"^export default (?!(?:async )?function\*? [\w$]|class (?!extends )[\w$])", re.MULTILINE
)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def single_page(name: str, files: Mapping[str, bytes]) -> bytes:
    """The HTML file `name`, with the files that it links written into it."""
    html = files[name].decode()
    html = _STYLE_LINK.sub(lambda link: f"<style>{files[link[1]].decode()}</style>", html)
    html = _SCRIPT_LINK.sub(
        lambda link: f'<script type="module">{_joined(link[1], files)}</script>', html
    )
    return html.encode()


def allowed_inline(html: bytes, tag: str) -> str:
    """The Content-Security-Policy sources that allow the page's own `script` or `style`."""
    bodies = re.findall(f"<{tag}[^>]*>(.*?)</{tag}>".encode(), html, re.DOTALL)
    return "".join(
        f" 'sha256-{b64encode(sha256(body).digest()).decode()}'" for body in bodies if body
    )


def _joined(entry: str, files: Mapping[str, bytes]) -> str:
    imports: dict[str, list[str]] = {}
    unread = [entry]
    while unread:
        if (name := unread.pop()) not in imports:
            addresses = (found[2] for found in _IMPORT.finditer(files[name].decode()))
            imports[name] = [_resolved(address, name) for address in addresses]
            unread += imports[name]
    order = TopologicalSorter(imports).static_order()
    exports: dict[str, list[str]] = {}
    script = "".join(_as_function(name, files[name].decode(), exports) for name in order)
    # Either text would make the HTML parser end the script in the wrong place.
    return "const modules = {};\n" + re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script)


def _resolved(address: str, importer: str) -> str:
    if address.startswith("/static/"):
        return address.removeprefix("/static/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


def _as_function(name: str, source: str, exports: dict[str, list[str]]) -> str:
    """`exports` has the names of each module so far, and gains this one's."""

    def error(cause: object) -> ValueError:
        return ValueError(f"{name} cannot be joined into one page: {cause}")

    def as_constant(found: re.Match[str]) -> str:
        names, origin = found[1], _resolved(found[2], name)
        module = f'modules["{origin}"]'
        for wanted in re.findall(r"[{,]\s*([\w$]+)", names):
            if wanted not in exports[origin]:
                raise error(f"{origin} does not export {wanted}")
        if names.startswith("{"):
            return f"const {names.replace(' as ', ': ')} = {module};"
        if names.startswith("*"):
            return f"const {names.split()[-1]} = {module};"
        return f"const {names} = {module}.default;"

    exported = []
    for found in _EXPORT.finditer(source):
        exported.append(found[2])
        try:
            exported += later_names(source, found.end(2)) if found[1] == "const" else []
        except ValueError as cause:
            raise error(cause) from None
    body = _EXPORT.sub("", _IMPORT.sub(as_constant, source))
    body, has_default = _DEFAULT_EXPORT.subn("const defaultExport = ", body)
    if other := _OTHER_FORM.search(body):
        raise error(other[0])
    exports[name] = exported + ["default"] * has_default
    exported += ["default: defaultExport"] * has_default
    return f'modules["{name}"] = (() => {{\n{body}return {{ {", ".join(exported)} }};\n}})();\n'

"""Runs ESLint on all that each page loads, with the browsers that docs/browsers.md names for it.

`make browsers` installs the plugins. They take the features' versions from MDN's data.
"""

import json
import os
import posixpath
import re
import shutil
import subprocess
import sys

from contest.pages.site import PAGES, site
from tests.support.docs import ROOT

BUILD = ROOT / "build"
BROWSERS = ("chrome", "firefox", "samsung", "safari")
ROW = re.compile(r"^\|[^|]*?\(`(\w+)`\) \|((?: [\d.]+ \|){4})$", re.MULTILINE)
IMPORT = re.compile(r"""(?:\bfrom |\bimport\(?\s?)"(\.[^"]+)(?=")""")
CONFIG = """
const compat = require("eslint-plugin-compat");
const language = require("eslint-plugin-ecmascript-compat");
module.exports = Object.entries(%s).map(([page, browsers]) => ({
  files: [`${page}/**/*.js`],
  plugins: { compat, language },
  settings: { targets: browsers, lintAllEsApis: true },
  rules: {
    "compat/compat": "error",
    "language/compat": ["error", { overrideBrowserslist: browsers }],
  },
}));
"""
TOO_NEW = "[1].at(0);\nnew AudioDecoder();\n"


def promised():
    rows = ROW.findall((ROOT / "docs/browsers.md").read_text())
    return {
        page: [f"{name} >= {v}" for name, v in zip(BROWSERS, cells.split()[::2], strict=True)]
        for page, cells in rows
    }


def scripts_of(page):
    if page == "published":
        return {path.name: path.read_bytes() for path in ROOT.glob("contest/publishing/**/*.js")}
    files, found = site().files, {}
    waiting = [name for name in files if name.startswith(f"{page}/") and name.endswith(".js")]
    for name in waiting:
        if name not in found:
            found[name] = files[name]
            targets = IMPORT.findall(files[name].decode())
            waiting += [posixpath.normpath(posixpath.join(name, "..", each)) for each in targets]
    return found


def main():
    browsers, folder = promised(), BUILD / "browsers"
    assert set(browsers) == {*PAGES, "published"}, "docs/browsers.md must have a row for each page"
    shutil.rmtree(folder, ignore_errors=True)
    for page in browsers:
        for name, script in scripts_of(page).items():
            (folder / page / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / page / name).write_bytes(script)
    (folder / "eslint.config.cjs").write_text(CONFIG % json.dumps(browsers))
    eslint = [BUILD / "node_modules/.bin/eslint"]
    options = {"cwd": folder, "env": os.environ | {"BROWSERSLIST_IGNORE_OLD_DATA": "1"}}
    trial = [*eslint, "--stdin", "--stdin-filename", "desk/trial.js"]
    said = subprocess.run(trial, input=TOO_NEW, capture_output=True, text=True, **options)
    assert all(name in said.stdout for name in ("prototype.at", "AudioDecoder")), said
    return subprocess.run(eslint, **options).returncode


if __name__ == "__main__":
    sys.exit(main())

"""typst setting pages of plain text: `python -m bench.peers.pages COUNT FILE`."""

import sys
from pathlib import Path

import typst

WORDS_ON_A_PAGE = 100


def main(count: str, file: str) -> None:
    # The page's number keeps typst from reusing one page's layout for the next.
    source = f"#for n in range({int(count)}) [#n #lorem({WORDS_ON_A_PAGE}) #pagebreak(weak: true)]"
    Path(file).write_bytes(typst.compile(source.encode(), ignore_system_fonts=True, pdf_tags=False))


if __name__ == "__main__":
    main(*sys.argv[1:])

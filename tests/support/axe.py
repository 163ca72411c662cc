"""Faults of accessibility, as axe finds them."""

from axe_playwright_python.sync_playwright import Axe

FINISH = "for (const each of document.getAnimations()) each.cancel()"


def axe_faults(page, within=None):
    page.evaluate(FINISH)  # A colour that is still fading in has too little contrast.
    found = Axe().run(page, within).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:120]} {node['failureSummary'][:200]}"
        for fault in found
        for node in fault["nodes"][:2]
    ]

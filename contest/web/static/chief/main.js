// The chief's console: follows one stream, and draws the clock, the alarms and the chosen tab.

import { GAMES } from "../games/chief.js";
import { h, render } from "../shared/dom.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import { languageSwitch, onLanguage, useGame, words } from "../shared/words.js";
import { alarmNotes } from "./alarms.js";
import { clockBar } from "./clock.js";
import { closeDialog } from "./dialog.js";
import { Fetched } from "./fetched.js";
import { NO_GAME } from "./game.js";
import { api, countdown, goTo, model, onRedraw, redraw } from "./model.js";
import { desksNow, isTroubled } from "./presence.js";
import { desksTab } from "./tabs/desks.js";
import { documentsTab } from "./tabs/documents.js";
import { historyTab } from "./tabs/history.js";
import { overviewTab } from "./tabs/overview.js";
import { plotsTab } from "./tabs/plots.js";
import { prizesTab } from "./tabs/prizes.js";
import { setupTab } from "./tabs/setup.js";
import { teamTab } from "./tabs/team.js";
import { toast } from "./toast.js";
import { button } from "./widgets.js";

const t = words("chief.shell");

const TABS = new Map([
  ["overview", overviewTab],
  ["team", teamTab],
  ["desks", desksTab],
  ["paper", () => model.game.paperCheck?.()],
  ["history", historyTab],
  ["plots", plotsTab],
  ["setup", setupTab],
  ["documents", documentsTab],
  ["prizes", prizesTab],
]);
const BUSY_REDRAW_MS = 200;
const IDLE_REDRAW_MS = 1000;

const root = document.body.appendChild(h("div.console"));
const setup = new Fetched(Infinity);
let hasNews = false;

function tabBar(current) {
  const counts = {
    overview: model.live.review.length,
    desks: desksNow()?.filter(isTroubled).length,
  };
  const tab = (name) =>
    button(
      [t(`${name}Tab`), counts[name] > 0 && h("span.count", counts[name])],
      () => goTo({ tab: name }),
      { "aria-current": name === current && "page", "data-tab": name },
    );
  return h("nav.tabs", { "aria-label": t("tabs") }, [...TABS.keys()].map(tab));
}

function draw() {
  const barred = api.key ? noEntryReason(model.lost) : "missing";
  if (barred) {
    closeDialog();
    return render(root, noEntry(barred));
  }
  model.setup = (model.live && setup.at("/setup", model.live.roster).value) || model.setup;
  const game = model.setup?.game ?? "sudoku-2012";
  useGame(game);
  model.game = { ...NO_GAME, ...GAMES[game] };
  const tab = TABS.has(model.place.tab) ? model.place.tab : "overview";
  document.title = `${t("title")} · ${model.setup?.title || api.contest}`;
  render(
    root,
    h(
      "header.bar",
      h("div.names", h("p", t("title")), h("h1", model.setup?.title || api.contest)),
      model.live && clockBar(),
      languageSwitch(),
    ),
    model.setup && tabBar(tab),
    alarmNotes(),
    h("main", { "data-key": tab }, model.setup ? TABS.get(tab)() : h("p.muted", t("loading"))),
    toast(),
  );
}

function onView(view) {
  model.live = view;
  countdown.set(view.clock);
  hasNews = true;
}

function onStatus(error) {
  model.lost = error;
  redraw();
}

addEventListener("keydown", (event) => {
  const tab = [...TABS.keys()][event.code.match(/^Digit([1-9])$/)?.[1] - 1];
  if (!tab || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, select, dialog")) return;
  goTo({ tab });
});
// A busy hall sends many views a second, and nobody reads that fast.
setInterval(() => {
  if (hasNews) redraw();
  hasNews = false;
}, BUSY_REDRAW_MS);
setInterval(redraw, IDLE_REDRAW_MS);
onRedraw(draw);
onLanguage(redraw);
if (api.key) api.follow("/console", onView, onStatus);
redraw();

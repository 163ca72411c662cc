// The chief's console: follows one stream, and draws the clocks, the alarms and the chosen tab.

import { GAMES } from "../games/chief.js";
import { placed } from "../hall/rows.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import { languageSwitch, onLanguage, useGame, useRooms, words } from "../shared/words.js";
import { alarmNotes } from "./alarms.js";
import { alertsCard, alertsNow } from "./alerts.js";
import { clockBar, practiceBanner, roomClocks } from "./clock.js";
import { closeDialog, isDialogOpen } from "./dialog.js";
import { Fetched } from "./fetched.js";
import { NO_GAME } from "./game.js";
import { calls, callsBand } from "./messages.js";
import { api, countdown, goTo, model, onRedraw, redraw, update } from "./model.js";
import { desksNow, isTroubled } from "./presence.js";
import { reviewCard, reviewItems } from "./review.js";
import { setClocks } from "./rooms.js";
import { closingTab } from "./tabs/closing.js";
import { desksTab } from "./tabs/desks.js";
import { documentsTab } from "./tabs/documents.js";
import { historyTab } from "./tabs/history.js";
import { overviewTab } from "./tabs/overview.js";
import { plotsTab } from "./tabs/plots.js";
import { onClicker, prizesTab } from "./tabs/prizes.js";
import { problemsTab } from "./tabs/problems.js";
import { setupTab } from "./tabs/setup.js";
import { teamTab } from "./tabs/team.js";
import { teamsTab } from "./tabs/teams.js";
import { toast } from "./toast.js";
import { button } from "./widgets.js";

const t = words("chief.shell");

const TABS = new Map([
  ["overview", overviewTab],
  ["team", teamTab],
  ["desks", desksTab],
  ["closing", closingTab],
  ["history", historyTab],
  ["plots", plotsTab],
  ["teams", teamsTab],
  ["problems", problemsTab],
  ["documents", documentsTab],
  ["prizes", prizesTab],
  ["setup", setupTab],
]);
const BUSY_REDRAW_MS = 200;
const IDLE_REDRAW_MS = 1000;

const root = document.body.appendChild(h("div.console"));
const setup = new Fetched(Infinity);
let hasNews = false;
let drawnPage = null;

const currentTab = () => (TABS.has(model.place.tab) ? model.place.tab : "overview");
const openTab = (tab) => goTo({ tab, problem: "", tally: "" });

/** The field in which a tab's typing starts, if the tab is for typing. */
const firstField = () => root.querySelector("main [data-first-field]");

function tabBar(current) {
  const counts = {
    overview: reviewItems().length,
    desks: countdown.phase !== "final" && desksNow()?.filter(isTroubled).length,
    problems: alertsNow().length,
  };
  const tab = (name) =>
    button(
      [t(`${name}Tab`), counts[name] > 0 && h("span.count", counts[name])],
      () => openTab(name),
      { "aria-current": name === current && "page", "data-tab": name },
    );
  return h("nav.tabs", { "aria-label": t("tabs") }, [...TABS.keys()].map(tab));
}

/** The overview's alerts and review list, folded into one line for the other tabs. */
function attention(tab) {
  const problems = [...new Set(alertsNow().map(({ problem }) => problem))];
  const count = reviewItems().length;
  const sentences = [
    problems.length > 0 && t("alertsAbout", { count: problems.length, list: problems.join(", ") }),
    count > 0 && t("toReview", { count }),
  ].filter(Boolean);
  if (tab === "overview" || !sentences.length) return null;
  return h(
    "details.attention",
    { "data-key": `${tab} ${model.place.problem} ${model.place.seq}` },
    h("summary", icon("warning"), " ", sentences.join(" ")),
    h("div.columns", problems.length > 0 && alertsCard(), count > 0 && reviewCard()),
  );
}

function takeSetup() {
  const value = model.live && setup.at("/setup", model.live.roster).value;
  if (!value || value === model.setup) return;
  useGame(value.game);
  useRooms(value.rooms);
  Object.assign(model, { setup: value, game: { ...NO_GAME, ...GAMES[value.game] } });
}

function draw() {
  const barred = api.key ? noEntryReason(model.lost) : "missing";
  if (barred) {
    closeDialog();
    return render(root, noEntry(barred));
  }
  takeSetup();
  const [tab, title] = [currentTab(), model.setup?.title || api.contest];
  document.title = `${t("title")} · ${title}`;
  render(
    root,
    h(
      "header.bar",
      h("div.names", h("p", t("title")), h("h1", title)),
      model.live && clockBar(),
      languageSwitch(),
      model.setup && roomClocks(tab === "overview"),
    ),
    model.setup && h("div.sticky", practiceBanner(), callsBand(), tabBar(tab)),
    alarmNotes(),
    model.setup && attention(tab),
    h("main", { "data-key": tab }, model.setup ? TABS.get(tab)() : h("p.muted", t("loading"))),
    toast(),
  );
  const page = model.setup && `${tab} ${model.place.tally}`;
  if (page !== drawnPage) arrive();
  drawnPage = page;
}

function arrive() {
  const bar = root.querySelector(".tabs");
  bar?.scrollTo(bar.querySelector("[aria-current=page]").offsetLeft - bar.clientWidth / 3, 0);
  firstField()?.focus({ preventScroll: true });
  firstField()?.select(); // Or else the next team's number would be added to the last one's.
}

function onView(view) {
  // A ruling that was begun in the practice must not be confirmed in the contest.
  if (model.live && view.clock.practice !== model.live.clock.practice) closeDialog();
  model.live = { ...view, standings: placed(view.standings, view.clock.phase) };
  setClocks(view.clock);
  calls.set(view.calls);
  hasNews = true;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !model.setup || isDialogOpen()) return;
  if (currentTab() === "prizes") onClicker(event);
  const digit = event.code.match(/^Digit(\d)$/)?.[1];
  if (!digit || event.target.closest("input:not([type=checkbox]), select, textarea")) return;
  if (firstField()) return firstField().select();
  event.preventDefault();
  openTab([...TABS.keys()][(Number(digit) || 10) - 1]);
});
// A busy hall sends many views a second, and nobody reads that fast.
setInterval(() => {
  if (hasNews) redraw();
  hasNews = false;
}, BUSY_REDRAW_MS);
setInterval(redraw, IDLE_REDRAW_MS);
onRedraw(() => drawSafely(draw, root));
onLanguage(redraw);
if (api.key) api.follow("/console", onView, (lost) => update(model, { lost }));
redraw();

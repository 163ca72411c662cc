// The scrubber: the standings, and a team's boards, at any past moment.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { errorText, language, phaseName, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { api, goTo, model, redraw, teamNumbered } from "../model.js";
import { StandingsTable } from "../standings.js";
import {
  button,
  card,
  labelled,
  note,
  rankText,
  signed,
  teamPicker,
  whenFetched,
} from "../widgets.js";

const t = words("chief.history");

const replay = new Fetched(2000);
const explanation = new Fetched(2000);
const standings = new StandingsTable();
let trouble = null;

function scrub(moment) {
  trouble = null;
  goTo({ moment });
}

async function jump(event) {
  event.preventDefault();
  const text = event.target.elements.moment.value.trim();
  const query = new URLSearchParams({ [/^\d+$/.test(text) ? "until" : "at"]: text, teams: false });
  try {
    scrub((await api.get(`/replay?${query}`)).seq);
  } catch (error) {
    trouble = error.status === 400 ? t("noMoment", { text }) : errorText(error);
    redraw();
  }
}

function scrubber(seq, past) {
  const last = model.live.seq;
  const range = { type: "range", min: 1, max: last, value: seq, "aria-label": t("slider") };
  const played = past && formatDuration(past.clock_ms - (past.clock_ms % 1000));
  return card(
    t("title"),
    h(
      "div.team",
      h("p.figure", h("small", t("played")), played ?? "…"),
      h(
        "p.what",
        past && [h("strong", phaseName(past.phase)), t("record", { seq: past.seq, last })],
      ),
      h(
        "form.actions",
        { onsubmit: jump },
        labelled(
          t("moment"),
          h("input", { name: "moment", required: true, placeholder: "47:30", maxlength: 20 }),
        ),
        h("button", t("go")),
        button(t("now"), () => scrub("")),
      ),
    ),
    h("input", { ...range, oninput: (event) => scrub(event.target.value) }),
    trouble && note("bad", trouble),
  );
}

function standingsThen(past) {
  const now = new Map(model.live.standings.map((row) => [row.team, row]));
  const gain = ({ team, score }) => (now.get(team)?.score ?? score) - score;
  return standings.show(past.standings, {
    [t("since")]: (row) => gain(row) !== 0 && signed(gain(row)),
    [t("rankNow")]: ({ team }) => rankText(now.get(team)?.rank),
  });
}

export function historyTab() {
  const seq = Math.min(model.live.seq, Number(model.place.moment) || Infinity);
  const until = model.place.moment ? `&until=${seq}` : "";
  const answer = replay.steadilyAt(`/replay?teams=false${until}`);
  const team = teamNumbered(model.place.team)?.number;
  const explained =
    team && explanation.steadilyAt(`/teams/${team}/explain?lang=${language()}${until}`);
  return [
    scrubber(seq, answer.value),
    h(
      "div.columns",
      card(t("standings"), whenFetched(answer, standingsThen)),
      card(t("boards"), teamPicker(), team && whenFetched(explained, model.game.boards)),
    ),
  ];
}

// The scrubber: the standings, and a team's boards, at any past moment.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { errorText, language, phaseName, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { api, goTo, model, teamNumbered, update } from "../model.js";
import { hasRooms, roomNames } from "../rooms.js";
import { parseMinutes } from "../rulings/clock.js";
import { choice } from "../rulings/fields.js";
import { scoreParts } from "../score.js";
import { StandingsTable } from "../standings.js";
import { button, card, labelled, note, signed, teamPicker, whenFetched } from "../widgets.js";

const t = words("chief.history");

const replay = new Fetched(2000);
const explanation = new Fetched(2000);
const standings = new StandingsTable();
const typed = { moment: "", trouble: null };

/** `at` is the time that was asked for. The record `moment` is the last one before it. */
function scrub(moment, at = "") {
  typed.trouble = null;
  goTo({ moment, at });
}

/** "#412" is a record. Anything else is a time played, so a bare "3" is three minutes. */
async function jump(room) {
  const text = typed.moment.trim();
  const [, until] = text.match(/^#\s*(\d+)$/) ?? [];
  const seconds = parseMinutes(text);
  const at = until ? "" : seconds >= 0 ? formatDuration(1000 * seconds) : text;
  const asked = Object.entries({ until, at, room, teams: "false" }).filter(([, value]) => value);
  try {
    scrub((await api.get(`/replay?${new URLSearchParams(asked)}`)).seq, at);
  } catch (error) {
    update(typed, { trouble: error.status === 400 ? t("noMoment", { text }) : errorText(error) });
  }
}

/** With rooms, a time is read on one room's clock: at first the chosen team's. */
function clockField() {
  const rooms = roomNames().map((room) => [room, room]);
  const field = choice("clock", rooms, t("clock"));
  const room = field.read(model.place.clock ?? teamNumbered(model.place.team)?.room);
  return { room, control: hasRooms() && field.control(room, (clock) => goTo({ clock, at: "" })) };
}

function scrubber(seq, past, clock) {
  const last = model.live.seq;
  const range = { type: "range", min: 1, max: last, value: seq, "aria-label": t("slider") };
  const played = past && formatDuration(past.clock_ms - (past.clock_ms % 1000));
  const onsubmit = (event) => {
    event.preventDefault();
    jump(clock.room);
  };
  const oninput = (event) => update(typed, { moment: event.target.value });
  const field = { name: "moment", value: typed.moment, required: true, maxlength: 20, oninput };
  return card(
    t("title"),
    h(
      "div.team",
      h("p.figure", h("small", t("played")), model.place.at || played || "…"),
      h(
        "p.what",
        past && [h("strong", phaseName(past.phase)), t("record", { seq: past.seq, last })],
      ),
      h(
        "form.actions",
        { onsubmit },
        clock.control,
        labelled(t("moment"), h("input", { ...field, placeholder: "47:30, #412" })),
        h("button", t("go")),
        button(t("now"), () => scrub("")),
      ),
    ),
    h("input", { ...range, oninput: (event) => scrub(event.target.value) }),
    typed.trouble && note("bad", typed.trouble),
  );
}

function standingsThen(past) {
  const now = new Map(model.live.standings.map((row) => [row.team, row]));
  const gain = ({ team, score }) => (now.get(team)?.score ?? score) - score;
  return standings.show(past.standings, {
    [t("since")]: (row) => gain(row) !== 0 && signed(gain(row)),
    [t("rankNow")]: ({ team }) => standings.rankOf(now.get(team)),
  });
}

export function historyTab() {
  const seq = Math.min(model.live.seq, Number(model.place.moment) || Infinity);
  const until = model.place.moment ? `&until=${seq}` : "";
  const clock = clockField();
  const room = clock.room && `&room=${encodeURIComponent(clock.room)}`;
  const answer = replay.steadilyAt(`/replay?teams=false${until}${room}`);
  const team = teamNumbered(model.place.team)?.number;
  const explained =
    team && explanation.steadilyAt(`/teams/${team}/explain?lang=${language()}${until}`);
  return [
    scrubber(seq, answer.value, clock),
    h(
      "div.columns",
      card(t("standings"), whenFetched(answer, standingsThen)),
      h(
        "div.stack",
        model.game.pastCard(new URLSearchParams(until + room)),
        card(t("boards"), teamPicker(), team && whenFetched(explained, scoreParts)),
      ),
    ),
  ];
}

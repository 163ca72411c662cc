// The scrubber: the standings, and a team's boards, at any past moment.

import { placed } from "../../hall/rows.js";
import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { language, phaseName, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { goTo, model, teamNumbered, update } from "../model.js";
import { hasRooms, roomNames } from "../rooms.js";
import { choice } from "../rulings/fields.js";
import { scoreParts } from "../score.js";
import { StandingsTable } from "../standings.js";
import { momentIn, momentQuery } from "../state/moment.js";
import { button, card, labelled, note, signed, teamPicker, whenFetched } from "../widgets.js";

const t = words("chief.history");

const replay = new Fetched(2000);
const explanation = new Fetched(2000);
const standings = new StandingsTable();
const typed = { moment: "" };

const scrub = (moment) => goTo({ moment, at: "" });

function clockField() {
  const rooms = hasRooms() ? roomNames().map((room) => [room, room]) : [];
  const field = choice("clock", [[undefined, t("longest")], ...rooms], t("clock"));
  const room = field.read(model.place.clock);
  return { room, control: hasRooms() && field.control(room, (clock) => goTo({ clock })) };
}

function scrubber(past, clock) {
  const last = model.live.seq;
  const seq = model.place.at ? (past?.seq ?? last) : model.place.moment || last;
  const range = { type: "range", min: 1, max: last, value: seq, "aria-label": t("slider") };
  const played = past && formatDuration(past.clock_ms - (past.clock_ms % 1000));
  const onsubmit = (event) => {
    event.preventDefault();
    goTo(momentIn(typed.moment));
  };
  const oninput = (event) => update(typed, { moment: event.target.value });
  const field = { name: "moment", value: typed.moment, required: true, maxlength: 20, oninput };
  return card(
    t("title"),
    h(
      "div.team",
      h("p.figure", h("small", t("played")), past ? model.place.at || played : "…"),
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
  );
}

function standingsThen(past) {
  const now = new Map(model.live.standings.map((row) => [row.team, row]));
  const gain = ({ team, score }) => (now.get(team)?.score ?? score) - score;
  return standings.show(placed(past.standings, past.phase), {
    [t("since")]: (row) => gain(row) !== 0 && signed(gain(row)),
    [t("rankNow")]: ({ team }) => standings.rankOf(now.get(team)),
  });
}

function teamCard(query, room) {
  const team = teamNumbered(model.place.team);
  const path = team && `/teams/${team.number}/explain?lang=${language()}&${query}`;
  const isOtherClock = team?.room && team.room !== room && model.place.at;
  return card(
    t("boards"),
    teamPicker(),
    isOtherClock &&
      button(t("ownClock", team), () => goTo({ clock: team.room }), { class: "link" }),
    team && whenFetched(explanation.steadilyAt(path), scoreParts),
  );
}

export function historyTab() {
  const { at, moment } = model.place;
  const clock = clockField();
  const path = `/replay?teams=false&${momentQuery(model.place, clock.room)}`;
  const [answer, past] = [replay.steadilyAt(path), replay.at(path).value];
  // The cards beside the standings show the very same record.
  const query = momentQuery({ moment: at ? answer.value?.seq : moment }, clock.room);
  const columns = () =>
    h(
      "div.columns",
      { "aria-busy": Boolean(at) && !past },
      card(t("standings"), whenFetched(answer, standingsThen)),
      (!at || answer.value) &&
        h("div.stack", model.game.pastCard(query), teamCard(query, clock.room)),
    );
  return [
    scrubber(at ? past : answer.value, clock),
    answer.error?.status === 400
      ? note("bad", t("noMoment", { text: at || `#${moment}` }))
      : columns(),
  ];
}

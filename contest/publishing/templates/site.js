// @ts-check
// The search among the results, and a team's play step by step. It is no module, since a browser
// loads none from a folder.

/** @param {string} text */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLInputElement} field */
function showFound(field) {
  const wanted = searchable(field.value).split(/\s+/);
  const tables = [...document.querySelectorAll("section")].filter((s) => s.matches(".ranking"));
  for (const table of tables) {
    const rows = [...table.querySelector("tbody").rows];
    for (const row of rows) {
      row.hidden = !wanted.every((word) => searchable(row.cells[1].textContent).includes(word));
    }
    table.hidden = rows.every((row) => row.hidden);
  }
  document.getElementById("nobody").hidden = tables.some((table) => !table.hidden);
}

/**
 * `publishing/film.py` describes the data.
 * @param {HTMLElement} section
 */
function playFilm(section) {
  /** @type {{pieces: string[], stills: {seq: number, runs: number[][], caption: string}[]}} */
  const { pieces, stills } = JSON.parse(section.dataset.film);
  const [slider, picture] = [section.querySelector("input"), section.querySelector("img")];
  const show = () => {
    const { seq, runs, caption } = stills[Number(slider.value)];
    const svg = runs.flatMap(([start, end]) => pieces.slice(start, end)).join("");
    picture?.setAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
    const [clock, deed] = document.querySelectorAll(`#r${seq} td`);
    const link = section.querySelector("a");
    link.href = `#r${seq}`;
    link.textContent = `${clock.textContent} ${deed.textContent}`;
    link.nextElementSibling.textContent = caption;
  };
  slider.addEventListener("input", show);
  show();
}

const searchField = document.querySelector("#search");
if (searchField instanceof HTMLInputElement) {
  searchField.addEventListener("input", () => showFound(searchField));
  showFound(searchField); // Back restores what was typed.
}
if (document.getElementById("film")) playFilm(document.getElementById("film"));

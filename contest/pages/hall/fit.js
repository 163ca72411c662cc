// Shrinks a text until all of it shows, so that no name is cut short or broken in mid-word.

const STEP = 0.92;
const SMALLEST = 0.3;
const fitted = new WeakMap();

/** Each `.fit` is a box of bounded size, whose only child takes its font size from `--fit`. */
export function fitTexts(root) {
  for (const box of root.querySelectorAll(".fit")) {
    const signature = () =>
      [box.textContent, box.clientWidth, box.clientHeight, innerWidth, innerHeight].join();
    if (fitted.get(box) === signature()) continue;
    let scale = 1;
    box.style.overflowWrap = "normal";
    box.style.setProperty("--fit", scale);
    while (overflows(box) && scale > SMALLEST) {
      scale *= STEP;
      box.style.setProperty("--fit", scale);
    }
    if (overflows(box)) box.style.overflowWrap = "anywhere";
    fitted.set(box, signature());
  }
}

function overflows(box) {
  const text = box.firstElementChild;
  return text.scrollWidth > text.clientWidth + 1 || text.offsetHeight > box.clientHeight + 1;
}

// Makes the text of each [data-fit] box as large as fits, up to the size that the style sheet gives it. A box that
// lists numbers of columns in [data-columns] takes whichever makes its text largest.

const HALVINGS = 6; // steps of the binary search for the size
const SMALLEST = 0.08; // of the size given
const fitted = new WeakMap();

const overflows = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
const fits = (box) => ![box, ...box.querySelectorAll("[data-cell]")].some(overflows);

function apply(box, { scale, columns }) {
  box.style.setProperty("--scale", scale);
  box.style.setProperty("--columns", columns);
}

// Returns the largest layout in so many columns, if it is clearly larger than the best so far.
function improved(box, columns, best) {
  const fitsAt = (scale) => {
    apply(box, { columns, scale });
    return fits(box);
  };
  let [low, high] = [best.scale * 1.05, 1];
  if (low > high || !fitsAt(low)) return best;
  if (fitsAt(high)) return { columns, scale: high };
  for (let step = 0; step < HALVINGS; step++) {
    const middle = Math.sqrt(low * high);
    [low, high] = fitsAt(middle) ? [middle, high] : [low, middle];
  }
  return { columns, scale: low };
}

function fit(box) {
  const choices = (box.dataset.columns ?? "1").split(" ").map(Number);
  const smallest = { scale: SMALLEST, columns: choices[0] };
  apply(
    box,
    choices.reduce((best, columns) => improved(box, columns, best), smallest),
  );
}

// A box is fitted again only when its [data-fit] or its size has changed, or it overflows, so that sizes stay steady.
export function fitAll() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const signature = `${box.dataset.fit} ${box.clientWidth} ${box.clientHeight} ${document.fonts.status}`;
    if (fitted.get(box) !== signature || !fits(box)) fit(box);
    fitted.set(box, signature);
  }
}

addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
